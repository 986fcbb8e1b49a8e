packages:
  - apps/*
  - packages/*
  - test

engineStrict: true
updateNotifier: false

allowBuilds:
  esbuild: false
  pnpm: false
