# A change to any file can rot a note, as when it deletes code that the note names. So the hooks always run, on the
# whole folder.
- id: rotbench
  name: rotbench audit
  description: Finds the agent memory in the repository, and what is wrong with it.
  entry: rotbench audit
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
