# docs/server.md explains the settings. FRACAS_LAN=<this machine's address> opens it to the network.
name: fracas

x-confined: &confined
  user: "10001:10001"
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: { driver: json-file, options: { max-size: 20m, max-file: "3" } }

x-built-here: &built-here
  pull_policy: never

services:
  server:
    <<: [*confined, *built-here]
    image: &image fracas-server${FRACAS_CLUSTER:+-with-dask}
    build:
      context: .
      args:
        EXTRAS: ${FRACAS_CLUSTER:+cluster}
    entrypoint:
      - python
      - /opt/docker/start_server.py
      - --host=0.0.0.0
      - --port=${FRACAS_PORT:-7411}
      - --http-port=${FRACAS_HTTP_PORT:-7412}
    command: [] # More options for `fracas serve` go here.
    environment:
      FRACAS_ADVERTISE: ${FRACAS_LAN:-localhost}
      FRACAS_CLUSTER: ${FRACAS_CLUSTER:-}
      FRACAS_URL: http://localhost:${FRACAS_HTTP_PORT:-7412}
    ports:
      - 127.0.0.1:${FRACAS_PORT:-7411}:${FRACAS_PORT:-7411}
      - 127.0.0.1:${FRACAS_HTTP_PORT:-7412}:${FRACAS_HTTP_PORT:-7412}
      - ${FRACAS_LAN:-127.0.0.1}:${FRACAS_PORT:-7411}:${FRACAS_PORT:-7411}
      - ${FRACAS_LAN:-127.0.0.1}:${FRACAS_HTTP_PORT:-7412}:${FRACAS_HTTP_PORT:-7412}
    volumes:
      - data:/data
      - house:/data/house
      - broker:/broker
    networks: [default, cluster]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import os, urllib.request as r; r.build_opener(r.ProxyHandler({})).open(os.environ["FRACAS_URL"] + "/api/health")
      interval: 5s
      timeout: 10s
      start_period: 120s # An image from another kind of processor compiles again.

  house:
    <<: [*confined, *built-here]
    image: *image
    command:
      - fracas
      - run
      - --all-builtins
      - --game=tanks # The server starts other games' bots when they are wanted.
      - --direct
      - --seats=256
      - --server=server:${FRACAS_PORT:-7411}
      - --token-file=/data/house/token
    volumes:
      - house:/data/house:ro
    depends_on:
      server: { condition: service_healthy }

  mosquitto:
    <<: *confined
    image: eclipse-mosquitto:2
    command:
      - sh
      - -ec
      - |
        until [ -e /broker/account ]; do sleep 0.2; done
        umask 077
        cp /broker/account /tmp/passwords
        mosquitto_passwd -U /tmp/passwords
        exec mosquitto -c /broker/mosquitto.conf
    ports:
      - 127.0.0.1:${FRACAS_MQTT_PORT:-1883}:1883
      - ${FRACAS_LAN:-127.0.0.1}:${FRACAS_MQTT_PORT:-1883}:1883
    volumes:
      - broker:/broker:ro
    depends_on: [server]

  # Whoever reaches a Dask port can run anything there, so these have a network with no way in or out.
  scheduler:
    <<: [*confined, *built-here]
    profiles: [cluster]
    image: fracas-dask
    build:
      context: .
      args:
        EXTRAS: cluster
    command: [dask, scheduler, --no-dashboard]
    networks: [cluster]

  worker:
    <<: [*confined, *built-here]
    profiles: [cluster]
    image: fracas-dask
    command: [dask, worker, "scheduler:8786", --nthreads=1, --no-dashboard]
    deploy:
      replicas: ${FRACAS_CLUSTER_WORKERS:-2}
    networks: [cluster]
    depends_on: [scheduler]

networks:
  cluster:
    internal: true

volumes:
  data:
  house:
  broker:
