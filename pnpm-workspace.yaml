packages:
  - packages/*
  - apps/*

# Without this, an install started from Node 20 leaves out optional dependencies that ask for Node 22.
nodeVersion: 24.21.0
updateNotifier: false

allowBuilds:
  node: true
  pnpm: true
  # These three ship working binaries; their scripts only fetch or compile extras.
  node-llama-cpp: false
  onnxruntime-node: false
  protobufjs: false
  # Its script only copies agent skills into the project.
  "@ax-llm/ax": false

# `ai` ships an agent skill, which pnpm would otherwise ask about on every install.
permissions:
  ai:
    skills: false

# The CUDA builds weigh about 500 MB. The Vulkan and Metal builds stay, so a GPU is still used.
ignoredOptionalDependencies:
  - "@node-llama-cpp/*-cuda*"
