import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { failsWith, succeeds } from '../support/cli';
import { TINY_ENCODER, trainingCommand } from '../support/corpus';
import { scratchFile, scratchFolder } from '../support/files';
import { serve } from '../support/server';

describe('downloading an encoder', () => {
  const prefix = '/lab/tiny/resolve/main';
  const routes = () =>
    Object.fromEntries(
      readdirSync(TINY_ENCODER).map((name) => [`${prefix}/${name}`, readFileSync(path.join(TINY_ENCODER, name))]),
    );
  const train = (encoder = 'lab/tiny') => trainingCommand({ encoder, epochs: 1 }).command;

  it('sends the token, and downloads only once', async () => {
    const { url, requests } = await serve(routes());
    const env = { HF_ENDPOINT: url, HF_HOME: scratchFolder(), HF_TOKEN: 'invented' };
    await succeeds(train(), { env });
    assert.equal(requests.splice(0)[0].headers.authorization, 'Bearer invented');
    await succeeds(train(), { env });
    assert.equal(requests.length, 0);
  });

  it('takes the token that logging in stored, and asks nothing when told to stay offline', async () => {
    const { url, requests } = await serve(routes());
    const env = {
      HF_ENDPOINT: url,
      HF_HOME: path.dirname(scratchFile('token', 'stored\n')),
      HF_TOKEN: '',
      HF_TOKEN_PATH: '',
    };
    await failsWith(1, /HF_HUB_OFFLINE is set/, train(), { env: { ...env, HF_HUB_OFFLINE: '1' } });
    assert.equal(requests.length, 0);
    await succeeds(train(), { env });
    assert.equal(requests[0].headers.authorization, 'Bearer stored');
  });

  it('leaves nothing half-written when it is cut off, and then carries on', async () => {
    const served = {
      ...routes(),
      [`${prefix}/model.safetensors`]: (response) =>
        response
          .writeHead(200, { 'content-length': 9999 })
          .write('half', () => setTimeout(() => response.destroy(), 200)),
    };
    const env = { HF_ENDPOINT: (await serve(served)).url, HF_HOME: scratchFolder(), HF_TOKEN: '' };
    await failsWith(1, /cut off/, train(), { env });
    assert.deepEqual(readdirSync(path.join(env.HF_HOME, 'outcome-lens', 'lab--tiny')).sort(), [
      'config.json',
      'tokenizer.json',
    ]);
    Object.assign(served, routes());
    await succeeds(train(), { env });
  });

  it('tells a refused id from an unknown one', async () => {
    const env = {
      HF_ENDPOINT: (
        await serve({ '/lab/gated/resolve/main/config.json': '{}', '/lab/gated/resolve/main/vocab.txt': 403 })
      ).url,
      HF_HOME: scratchFolder(),
      HF_TOKEN: '',
    };
    await failsWith(1, /lab\/gated: the hub refused it.*HF_TOKEN/, train('lab/gated'), { env });
    await failsWith(1, /lab\/none: .*no such model/, train('lab/none'), { env });
  });
});
