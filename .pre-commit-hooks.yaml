# A change to any file can rot a note, as when it deletes code that the note names. So the hooks always run, on the
# whole folder. A repository that has no memory yet must still be able to commit.
- id: rotbench
  name: rotbench audit
  description: Finds what the staged changes break in the repository's agent memory, or bring into it.
  entry: rotbench audit --staged --allow-no-memory
  language: node
  pass_filenames: false
  always_run: true

# For `pre-commit run --all-files`, as in CI, where nothing is staged.
- id: rotbench-all
  name: rotbench audit (all)
  description: Finds the agent memory in the repository, and all that is wrong with it.
  entry: rotbench audit --allow-no-memory
  language: node
  pass_filenames: false
  always_run: true

- id: rotbench-verify
  name: rotbench verify
  description: Scores a vault by the RotBench standard. Name its folder in `args`.
  entry: rotbench verify
  language: node
  pass_filenames: false
  always_run: true
