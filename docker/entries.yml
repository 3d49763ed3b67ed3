# Lets the server run the submitted code in ./entries:
#   docker compose -f docker-compose.yml -f docker/entries.yml up --build
# Docker's own filters forbid the user namespaces that the sandbox is made of, so they are lifted for the
# server. It still has no capabilities and is not root, and each sandbox has filters of its own.
services:
  server:
    build:
      args:
        PACKAGES: ${FRACAS_PACKAGES-bubblewrap libseccomp2}
    command: [--entries=/entries]
    security_opt: ["seccomp=unconfined", "apparmor=unconfined", "systempaths=unconfined"]
    volumes:
      - ${FRACAS_ENTRIES:-./entries}:/entries:ro
