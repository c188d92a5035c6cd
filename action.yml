name: rotbench
description: Checks an AI agent's Markdown memory for rot, poison and tampering.
branding:
  icon: shield
  color: green

inputs:
  vault:
    description: The project or folder of notes, from the root of the workspace.
    default: "."
  command:
    description: "`audit` or `verify`. The default is `audit`, or `verify` when `deep` or `spec` asks for it."
  since:
    description: >-
      For `audit`. `auto` reports only what a pull request or a merge group broke or brought in, and everything on other
      events. `off` always reports everything. Any other value is the branch, tag or commit to compare with.
    default: auto
  deep:
    description: For `verify`. `true` also checks the signature, recall and the search index.
    default: "false"
  spec:
    description: For `verify`. The version of the standard.
  baseline:
    description: For `audit`. Accepts the findings in this file, even those of poison or tampering.
  config:
    description: For `audit`. Uses this configuration file, and trusts it.
  layout:
    description: For `audit`. Reads the folder as this layout.
  signer:
    description: Requires a signature by this public key, given as 64 hex digits or a file.
  min-score:
    description: Also fails below this score.
  max-warnings:
    description: Also fails above this many warnings.
  allow-no-memory:
    description: For `audit`. `true` passes a code project that has no agent memory, which is otherwise exit 2.
    default: "false"
  sarif-file:
    description: Where to write the SARIF report. The default is a temporary file.

outputs:
  exit-code:
    description: "0: the gate passed. 1: rot. 2: could not do the job, and no other output is set."
    value: ${{ steps.rotbench.outputs.exit-code }}
  verdict:
    description: "`ROT DETECTED`, `NEEDS REVIEW` or `MEMORY INTACT`, by the findings that no baseline or comment waives."
    value: ${{ steps.rotbench.outputs.verdict }}
  score:
    description: The score, from 0 to 100. A baseline does not change it.
    value: ${{ steps.rotbench.outputs.score }}
  ok:
    description: "`true` if no finding is a fail. A baseline does not change it."
    value: ${{ steps.rotbench.outputs.ok }}
  sarif-file:
    description: The path of the SARIF report.
    value: ${{ steps.rotbench.outputs.sarif-file }}
  json-file:
    description: The path of the JSON report.
    value: ${{ steps.rotbench.outputs.json-file }}
  markdown-file:
    description: The path of the Markdown report, which fits a comment on a pull request.
    value: ${{ steps.rotbench.outputs.markdown-file }}

runs:
  using: composite
  steps:
    - id: rotbench
      name: Run rotbench
      shell: bash
      # An expression inside `run` would be pasted into the script. Through `env`, an input stays data.
      run: bash "$GITHUB_ACTION_PATH/action/start.sh"
      env:
        INPUT_VAULT: ${{ inputs.vault }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_DEEP: ${{ inputs.deep }}
        INPUT_SPEC: ${{ inputs.spec }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_LAYOUT: ${{ inputs.layout }}
        INPUT_SIGNER: ${{ inputs.signer }}
        INPUT_MIN_SCORE: ${{ inputs.min-score }}
        INPUT_MAX_WARNINGS: ${{ inputs.max-warnings }}
        INPUT_ALLOW_NO_MEMORY: ${{ inputs.allow-no-memory }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
