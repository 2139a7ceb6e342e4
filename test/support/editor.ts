import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Page } from 'playwright-core';
import { slug } from '../../src/base/wording';
import { eventually, jsonIn, scratchFile, scratchFolder } from './files';
import { NoEditorError, openWorkbench } from './workbench';

/** What a person does in the editor, and sees there. */
export class Editor {
  page: Page;
  pid: number;
  settingsFile: string;
  close: () => Promise<void>;
  readonly folder = scratchFolder();

  async open(options?) {
    return Object.assign(this, await openWorkbench(this.folder, options));
  }

  /** With no GPU, drawing spinners and progress bars takes the processor from the work that they wait for. */
  async holdStill() {
    const stopAnimations = () => this.page.addStyleTag({ content: '*, *::before { animation: none !important }' });
    await stopAnimations();
    this.page.on('load', () => void stopAnimations().catch(() => undefined));
  }

  file(name, content) {
    return scratchFile(name, content, this.folder);
  }

  /** Types into the open quick pick, and takes the first row that has `shown`. */
  async pick(typed, shown = typed) {
    const input = this.page.locator('.quick-input-widget input[type=text]');
    const row = this.page.locator('.quick-input-list .monaco-list-row', { hasText: shown }).first();
    await row.waitFor({ state: 'attached', timeout: 3000 }).catch(() => undefined);
    await input.fill(typed);
    await row.click();
  }

  async answer(title, text) {
    await this.page.locator('.quick-input-widget', { hasText: title }).waitFor();
    await this.page.locator('.quick-input-widget input[type=text]').fill(text);
    await this.page.keyboard.press('Enter');
  }

  /** The palette lists only what was there when it opened, so it is opened until extensions have loaded. */
  async quickOpen(typed, shown) {
    const label = this.page
      .locator('.quick-input-list .label-name')
      .getByText(new RegExp(`^${shown}(\\.\\.\\.)?$`))
      .first();
    await eventually(`"${shown}" in the palette`, async () => {
      await this.page.locator('.quick-input-widget').waitFor({ state: 'hidden' });
      await this.page.locator('.command-center-center').click();
      await this.page.locator('.quick-input-widget input[type=text]').fill(typed);
      return label.waitFor({ timeout: 5000 }).then(
        () => true,
        () => this.page.keyboard.press('Escape'),
      );
    });
    await label.click();
  }

  async run(command) {
    await this.quickOpen(`>${command}`, command);
  }

  lens(command) {
    return this.run(`Outcome Lens: ${command}`);
  }

  async show(name) {
    await this.quickOpen(name, path.basename(name));
    await this.page.locator('.tab.active', { hasText: path.basename(name) }).waitFor();
  }

  async select(words) {
    await this.page.keyboard.press('ControlOrMeta+f');
    await this.page.locator('.find-widget.visible').getByRole('textbox', { name: 'Find' }).fill(words);
    await this.page.locator('.find-widget .matchesCount', { hasText: /\d of/ }).waitFor();
    await this.page.keyboard.press('Escape');
  }

  async reload() {
    await this.page.reload();
    await this.page.locator('.statusbar-item').first().waitFor();
  }

  /** The stretches of text on screen that have a line under them, and the style of each line. */
  marks() {
    return this.page.evaluate(() => {
      const editor = document.querySelector('.editor-group-container.active .monaco-editor');
      const characters = [];
      const walker = editor && document.createTreeWalker(editor.querySelector('.view-lines'), NodeFilter.SHOW_TEXT);
      while (walker?.nextNode()) {
        const node = walker.currentNode;
        for (let index = 0; index < node.textContent.length; index++) {
          const range = new Range();
          range.setStart(node, index);
          range.setEnd(node, index + 1);
          const { x, y, width, height } = range.getBoundingClientRect();
          characters.push({ text: node.textContent[index], x: x + width / 2, y: y + height / 2 });
        }
      }
      return [...(editor?.querySelectorAll('.view-overlays .cdr[class*=TextEditorDecorationType]') ?? [])]
        .filter((box) => getComputedStyle(box).borderBottomStyle !== 'none')
        .map((box) => {
          const { left, right, top, bottom } = box.getBoundingClientRect();
          const inside = characters.filter(({ x, y }) => left <= x && x <= right && top <= y && y <= bottom);
          const text = inside
            .map((character) => character.text)
            .join('')
            .replace(/\s/g, ' ')
            .trim();
          return { text, line: getComputedStyle(box).borderBottomStyle, x: left + 8, y: (top + bottom) / 2 };
        })
        .sort((a, b) => a.y - b.y || a.x - b.x);
    });
  }

  mark(text) {
    return eventually(`a mark on "${text}"`, async () => (await this.marks()).find((mark) => mark.text === text));
  }

  tags() {
    return this.page.evaluate(() =>
      [...document.querySelectorAll('.view-line span[class*=TextEditorDecorationType]')]
        .map((span) => getComputedStyle(span, '::before').content)
        .filter((content) => /\w/.test(content) && content !== 'none')
        .map((content) => JSON.parse(content)),
    );
  }

  async hoverAt({ x, y }) {
    const hover = this.page.locator('.monaco-editor .monaco-hover:not(.hidden)', { hasText: '%' });
    await this.page.mouse.move(0, 400);
    await hover.waitFor({ state: 'hidden' });
    await this.page.mouse.move(x, y, { steps: 2 });
    await hover.waitFor();
    return hover;
  }

  /** The side bar's webview, or the panel's. */
  webview(which: 'view' | 'panel') {
    const frame = this.page.locator(
      which === 'view'
        ? 'iframe.webview[src*="purpose=webviewView"]'
        : 'iframe.webview:not([src*="purpose=webviewView"])',
    );
    return frame.contentFrame().frameLocator('#active-frame');
  }

  /** Answers the editor's own dialog for a file's path. */
  async answerPath(file) {
    const input = this.page.locator('.quick-input-widget input[type=text]');
    await eventually(
      'the file dialog',
      async () => (await input.isVisible()) && (await input.inputValue()).includes(path.sep),
    );
    let tries = 0;
    await eventually('the dialog to take the path', async () => {
      if (!(await input.isVisible())) return true;
      // The dialog rewrites its input while it lists a folder, and may take the focus away from it.
      for (const text of tries++ > 0 ? [`${file}x`, file] : [file])
        await input.fill(text, { timeout: 2000 }).catch(() => undefined);
      await this.page.waitForTimeout(700);
      if ((await input.inputValue()) !== file) return false;
      await input.press('Enter', { timeout: 2000 }).catch(() => undefined);
      return input.waitFor({ state: 'hidden', timeout: 2000 }).then(
        () => true,
        () => false,
      );
    });
  }

  status(pattern) {
    return this.page.locator('.statusbar-item', { hasText: pattern }).first().waitFor();
  }

  notice(pattern) {
    return this.page.locator('.notification-toast', { hasText: pattern }).first();
  }

  configure(settings) {
    writeFileSync(this.settingsFile, JSON.stringify({ ...jsonIn(this.settingsFile), ...settings }));
  }
}

/** Gives a suite an editor. Where none can be had the suite is skipped, except in CI. */
export function useEditor(options?) {
  const editor = new Editor();
  before(async function () {
    this.timeout(600_000);
    try {
      await editor.open(await options?.(editor));
      await editor.holdStill();
    } catch (error) {
      if (!(error instanceof NoEditorError) || process.env.CI) throw error;
      console.log(`    The editor suite was skipped: ${error.message}.`);
      this.skip();
    }
  });
  afterEach(async function () {
    if (this.currentTest.state !== 'failed') return;
    await editor.page.screenshot({
      path: path.join(tmpdir(), `outcome-lens-${slug(this.currentTest.title).slice(0, 30)}.png`),
    });
    await editor.page.keyboard.press('Escape');
  });
  after(() => editor.close?.());
  return editor;
}
