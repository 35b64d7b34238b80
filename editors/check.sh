#!/usr/bin/env bash
# Drives the bundle from a real Neovim, and packages the VS Code extension. It needs nvim on the PATH, and npm ci.
set -euo pipefail
editors=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

mkdir "$scratch/bin" "$scratch/repository"
ln -s "$editors/../dist/cli.js" "$scratch/bin/ocr"
(
  export PATH="$scratch/bin:$PATH" OCR_MODEL=none XDG_STATE_HOME="$scratch/state" GIT_CONFIG_GLOBAL=/dev/null
  cd "$scratch/repository"
  git init --quiet --initial-branch=main
  echo "it.only('adds', () => {});" >cart.test.js
  git add .
  git -c user.name=test -c user.email=test@example.invalid commit --quiet --message 'Add a test'
  nvim --headless --clean -n -u "$editors/neovim/ocr.lua" -l "$editors/neovim/check.lua"
)

cd "$editors/vscode"
npm ci --no-audit --no-fund
npm run --silent package
