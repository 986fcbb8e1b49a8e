#!/bin/sh
# The everyday tests. A word is looked for among the deep ones too.
if [ $# = 0 ]; then exec vitest run --project everyday; fi
exec vitest run --project '!install' "$@"
