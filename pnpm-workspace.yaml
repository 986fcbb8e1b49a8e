packages:
  - apps/*
  - packages/*
  - test

engineStrict: true
updateNotifier: false

allowBuilds:
  "@muniftanjim/tree-sitter-lua": false
  esbuild: false
  pnpm: false
  tree-sitter: false
  tree-sitter-luau: false
