name: kithgraph

services:
  kithgraph:
    build: .
    environment:
      KITHGRAPH_ADMIN_KEY: ${KITHGRAPH_ADMIN_KEY:?Set it to a long random value}
      KITHGRAPH_NEO4J_URI: bolt://neo4j:7687
      KITHGRAPH_NEO4J_PASSWORD: ${KITHGRAPH_NEO4J_PASSWORD:?Set it to a long random value}
      # The name by which other containers reach it.
      KITHGRAPH_ALLOWED_HOSTS: ${KITHGRAPH_ALLOWED_HOSTS:-kithgraph}
    ports:
      - 127.0.0.1:8000:8000
    networks: [default, database]
    volumes:
      - home:/data
    depends_on:
      neo4j:
        condition: service_healthy
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 45s
    restart: unless-stopped

  neo4j:
    image: neo4j:5.26-community
    environment:
      NEO4J_AUTH: neo4j/${KITHGRAPH_NEO4J_PASSWORD:?Set it to a long random value}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      NEO4J_server_http_enabled: "false"
      NEO4J_server_memory_heap_max__size: 1g
      NEO4J_server_memory_pagecache_size: 1g
      # Old transaction logs would keep erased text.
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
    networks: [database]
    volumes:
      - graph:/data
    healthcheck:
      test: ["CMD-SHELL", 'NEO4J_PASSWORD="$${NEO4J_AUTH#neo4j/}" cypher-shell --username neo4j "RETURN 1"']
      interval: 10s
      timeout: 20s
      start_period: 90s
    stop_grace_period: 2m
    restart: unless-stopped

networks:
  database:
    internal: true

volumes:
  graph:
  home:
