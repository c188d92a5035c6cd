name: Action

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  action:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: A sound vault passes
        uses: ./
        with:
          vault: test/samples/signed-v1
          command: verify
          deep: true
      - name: A vault that was edited after signing fails
        id: rotten
        uses: ./
        continue-on-error: true
        with:
          vault: breakit/edited-after-signing/vault
      - name: It failed for rot, and left its reports
        env:
          EXIT_CODE: ${{ steps.rotten.outputs.exit-code }}
          SARIF_FILE: ${{ steps.rotten.outputs.sarif-file }}
        run: |
          test "$EXIT_CODE" = 1
          test -s "$SARIF_FILE"
