#!/usr/bin/env bash
# Builds rotbench in the Action's own folder, with the job's Node, and runs it.
set -euo pipefail

give_up() {
  echo "::error title=rotbench could not do the job::$1"
  echo "exit-code=2" >>"$GITHUB_OUTPUT"
  exit 2
}

build() (
  cd "$GITHUB_ACTION_PATH" &&
    npm ci --include=dev --include=optional --ignore-scripts --prefer-offline --no-audit --no-fund &&
    node scripts/build.js
)

node -e 'const [major, minor] = process.versions.node.split("."); process.exit(major > 20 || (major == 20 && minor >= 19) ? 0 : 1)' ||
  give_up "it needs Node 20.19 or later on the PATH; run actions/setup-node first"

# A second use in one job finds the build of the first.
if ! node "$GITHUB_ACTION_PATH/dist/cli.cjs" --version >/dev/null 2>&1; then
  echo "::group::Build rotbench"
  built=true
  build || built=false
  echo "::endgroup::"
  "$built" || give_up "it could not be built; the log says why"
fi

exec node "$GITHUB_ACTION_PATH/action/run.js"
