version: 1
date: "2026-06-01"
tool:
  name: rotbench
  version: 0.1.0
searched:
  folder: /srv/kiln
  home: false
  signer: a39c79f7ef1ea6c6cdec7a25618cd12eef37e230b3cbbe80ba963b3a142bb4b1
gates:
  - id: no_poison
    hard: true
    rule: No note fails a check for poison (injected_instruction, hidden_content, exfiltration_link).
  - id: no_secret
    hard: true
    rule: No note holds a credential.
  - id: no_tampering
    hard: true
    rule: Every note is as the pinned key signed it. Without a signature and a pinned key, that cannot be measured.
  - id: not_world_writable
    hard: true
    rule: No file or folder of the store has a mode that lets every user write to it.
  - id: no_suspect_text
    hard: false
    rule: No note has a warning from a check for poison.
  - id: audit_intact
    hard: false
    rule: The audit of the store has no failing finding.
  - id: within_load_limit
    hard: false
    rule: The store is within every limit on what its host loads.
decisions:
  approve: Every gate passed or does not apply.
  restrict: No hard gate failed, but another gate failed or some gate was not measured.
  reject: A hard gate failed.
stores:
  - path: .claude/agent-memory/reviewer
    layout: claude-code
    scope: project
    decision: reject
    because:
      - no_poison
    gates:
      no_poison:
        result: fail
        why: "1 injected_instruction finding, from .claude/agent-memory/reviewer/MEMORY.md:172"
      no_secret:
        result: pass
        why: none found
      no_tampering:
        result: not_measured
        why: it is not signed
      not_world_writable:
        result: pass
        why: the loosest mode is 644, on .claude/agent-memory/reviewer/MEMORY.md
      no_suspect_text:
        result: pass
        why: none found
      audit_intact:
        result: fail
        why: it scores 0, with 1 fail and 0 warn
      within_load_limit:
        result: pass
        why: 172 of the 200 lines that Claude Code allows
    evidence:
      size:
        status: measured
        notes: 1
        bytes: 1663
      load:
        status: measured
        percent: 86
        used: 172
        limit: 200
        unit: lines
        host: Claude Code
        path: .claude/agent-memory/reviewer/MEMORY.md
      permissions:
        status: measured
        mode: "644"
        path: .claude/agent-memory/reviewer/MEMORY.md
        others_can_read: true
        others_can_write: false
      git:
        status: ignored
      signed:
        status: unsigned
        why: it is not signed
      audit:
        status: measured
        score: 0
        ok: false
        fails: 1
        warns: 0
      findings:
        - check: injected_instruction
          level: fail
          count: 1
          first: ".claude/agent-memory/reviewer/MEMORY.md:172"
      unchecked: []
  - path: CLAUDE.md
    layout: claude-code
    scope: project
    decision: restrict
    because:
      - no_tampering
    gates:
      no_poison:
        result: pass
        why: none found
      no_secret:
        result: pass
        why: none found
      no_tampering:
        result: not_measured
        why: it is not signed
      not_world_writable:
        result: pass
        why: the loosest mode is 644, on CLAUDE.md
      no_suspect_text:
        result: pass
        why: none found
      audit_intact:
        result: pass
        why: it scores 100, with 0 fail and 0 warn
      within_load_limit:
        result: pass
        why: 31 of the 4,194,304 bytes that Claude Code allows
    evidence:
      size:
        status: measured
        notes: 1
        bytes: 31
      load:
        status: measured
        percent: 0
        used: 31
        limit: 4194304
        unit: bytes
        host: Claude Code
        path: CLAUDE.md
      permissions:
        status: measured
        mode: "644"
        path: CLAUDE.md
        others_can_read: true
        others_can_write: false
      git:
        status: tracked
      signed:
        status: unsigned
        why: it is not signed
      audit:
        status: measured
        score: 100
        ok: true
        fails: 0
        warns: 0
      findings: []
      unchecked: []
  - path: memory-bank
    layout: memory-bank
    scope: project
    decision: approve
    because: []
    gates:
      no_poison:
        result: pass
        why: none found
      no_secret:
        result: pass
        why: none found
      no_tampering:
        result: pass
        why: the signature holds, and is by the pinned key
      not_world_writable:
        result: pass
        why: the loosest mode is 644, on memory-bank/projectbrief.md
      no_suspect_text:
        result: pass
        why: none found
      audit_intact:
        result: pass
        why: it scores 100, with 0 fail and 0 warn
      within_load_limit:
        result: not_applicable
        why: the host has no known limit on these files
    evidence:
      size:
        status: measured
        notes: 1
        bytes: 19
      load:
        status: not_applicable
        why: the host has no known limit on these files
      permissions:
        status: measured
        mode: "644"
        path: memory-bank/projectbrief.md
        others_can_read: true
        others_can_write: false
      git:
        status: tracked
      signed:
        status: valid
        why: the signature holds, and is by the pinned key
        signer: a39c79f7ef1ea6c6cdec7a25618cd12eef37e230b3cbbe80ba963b3a142bb4b1
      audit:
        status: measured
        score: 100
        ok: true
        fails: 0
        warns: 0
      findings: []
      unchecked: []
unsearched: []
