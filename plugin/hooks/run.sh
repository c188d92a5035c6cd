#!/bin/sh
# Hands an event to the rotbench on the user's PATH. It downloads nothing, and runs no program that the project holds.
# Only the shell's own commands are used until PATH is safe.
event=$1

real() { (CDPATH='' cd -- "$1" 2>/dev/null && pwd -P); }

# The project reaches up to its repository. A home folder, which may hold the user's own Node, is no project.
home=$(real "$HOME")
project=
start=$(real "${CLAUDE_PROJECT_DIR:-.}")
folder=$start
while [ -n "$folder" ]; do
  case "$home/" in "${folder%/}"/*) break ;; esac
  if [ "$folder" = "$start" ] || [ -e "$folder/.git" ]; then project=$folder; fi
  folder=${folder%/*}
done

safe=
set -f
IFS=:
for entry in $PATH; do
  case $entry in /*) ;; *) continue ;; esac
  if [ -n "$project" ]; then
    case "$(real "$entry")/" in "$project"/*) continue ;; esac
    case "$entry/" in "$project"/*) continue ;; esac
  fi
  safe=$safe${safe:+:}$entry
done
unset IFS
# An empty PATH would mean the working folder.
PATH=${safe:-/dev/null}

if ! command -v rotbench >/dev/null || ! command -v node >/dev/null; then
  [ "$event" != SessionStart ] ||
    echo '{"systemMessage":"rotbench: the plugin checks nothing, since rotbench or node is not on your PATH outside this project; install rotbench globally, or run `rotbench hook install` from your copy"}'
  exit 0
fi

export PATH ROTBENCH_PLUGIN=1
# At exit 2, as from a broken install, the host would not let the agent stop.
if [ "$event" = Stop ]; then rotbench hook || true; else exec rotbench hook; fi
