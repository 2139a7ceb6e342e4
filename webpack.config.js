const path = require('node:path');
const webpack = require('webpack');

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
      cli: './src/cli/main.ts',
      engine: './src/engine/main.ts',
      trainer: './src/training/main.ts',
    },
    output: { path: path.join(__dirname, 'dist'), library: { type: 'commonjs2' } },
    externals: { vscode: 'commonjs vscode', 'onnxruntime-node': 'commonjs onnxruntime-node' },
    resolve: { ...shared.resolve, mainFields: ['module', 'main'] },
    plugins: [new webpack.BannerPlugin({ banner: '#!/usr/bin/env node', raw: true, include: 'cli.js' })],
  },
];
