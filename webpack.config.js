const fs = require('node:fs');
const path = require('node:path');
const webpack = require('webpack');

const dist = path.join(__dirname, 'dist');

/**
 * ONNX Runtime travels inside dist/ instead of being a dependency, because its install script downloads the CUDA
 * provider and fails the whole install where it cannot. So the package has no dependencies, and runs no script.
 */
function copyRuntime() {
  const needed = {
    'onnxruntime-node': ['package.json', 'dist', 'bin'],
    'onnxruntime-common': ['package.json', 'dist/cjs'],
  };
  const unneeded = /\.map$|\.d\.ts$|\.\d+\.\d+\.\d+\.dylib$|providers_(cuda|tensorrt)/;
  for (const [name, parts] of Object.entries(needed)) {
    const [from, to] = [__dirname, dist].map((root) => path.join(root, 'node_modules', name));
    const manifestIn = (folder) =>
      fs.existsSync(path.join(folder, 'package.json')) && fs.readFileSync(path.join(folder, 'package.json'), 'utf8');
    // A running engine has the library mapped, so it is not rewritten without need.
    if (manifestIn(from) === manifestIn(to)) continue;
    for (const part of parts.toReversed())
      fs.cpSync(path.join(from, part), path.join(to, part), {
        recursive: true,
        filter: (file) => !unneeded.test(file),
      });
  }
}

function copyPanelFiles() {
  const files = [
    'src/panel/styles.css',
    'node_modules/@vscode/codicons/dist/codicon.css',
    'node_modules/@vscode/codicons/dist/codicon.ttf',
  ];
  for (const file of files) fs.copyFileSync(path.join(__dirname, file), path.join(dist, 'panel', path.basename(file)));
}

const shared = {
  mode: 'production',
  devtool: false,
  performance: false,
  // Readable stack traces are worth more than the few hundred kilobytes beside the model.
  optimization: { minimize: false },
  resolve: { extensions: ['.ts', '.tsx', '.js'] },
  module: { rules: [{ test: /\.tsx?$/, loader: 'esbuild-loader', options: { target: 'es2022' } }] },
  // protobufjs probes for optional modules by a name that it computes.
  ignoreWarnings: [{ module: /@protobufjs[\\/]inquire/ }],
  stats: 'errors-warnings',
};

module.exports = [
  {
    ...shared,
    target: 'node20',
    entry: {
      extension: './extension.ts',
      server: './src/server/main.ts',
      cli: './src/cli/main.ts',
      engine: './src/engine/main.ts',
      trainer: './src/training/main.ts',
    },
    output: {
      path: dist,
      chunkFilename: 'chunks/[id].js',
      clean: { keep: /^(node_modules|panel)/ },
      library: { type: 'commonjs2' },
    },
    externals: { vscode: 'commonjs vscode', 'onnxruntime-node': 'commonjs onnxruntime-node' },
    resolve: {
      ...shared.resolve,
      mainFields: ['module', 'main'],
      alias: {
        'vscode-languageserver-types': path.join(__dirname, 'node_modules/vscode-languageserver-types/lib/esm/main.js'),
      },
    },
    plugins: [
      new webpack.BannerPlugin({ banner: '#!/usr/bin/env node', raw: true, include: 'cli.js' }),
      (compiler) => compiler.hooks.afterEmit.tap('copyRuntime', copyRuntime),
    ],
  },
  {
    ...shared,
    target: 'web',
    entry: './src/panel/main.tsx',
    output: { path: path.join(dist, 'panel') },
    plugins: [(compiler) => compiler.hooks.afterEmit.tap('copyPanelFiles', copyPanelFiles)],
  },
];
