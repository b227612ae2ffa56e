# docs/hosting.md says how to run it. BASE may be any Debian 12 or later.
ARG BASE=docker.io/library/debian:trixie-slim

FROM ${BASE} AS python
RUN apt-get update \
    && apt-get install -y --no-install-recommends python3 \
    && rm -rf /var/lib/apt/lists/*

FROM python AS build
RUN apt-get update && apt-get install -y --no-install-recommends python3-venv
COPY . /src
RUN python3 -m venv /opt/scorekeeper && /opt/scorekeeper/bin/pip install --no-cache-dir /src

FROM python
COPY --from=build /opt/scorekeeper /opt/scorekeeper
RUN useradd --uid 1000 --no-create-home scorekeeper \
    && install -d -o scorekeeper -g scorekeeper -m 700 /data
# The host is named so that a proxy in another container can reach the port too.
ENV PATH=/opt/scorekeeper/bin:$PATH \
    SCOREKEEPER_DATA_DIR=/data \
    SCOREKEEPER_HOST=0.0.0.0 \
    SCOREKEEPER_IN_CONTAINER=on
USER 1000:1000
VOLUME /data
EXPOSE 8000
# Not urllib, which would ask any proxy that Docker names in the environment.
HEALTHCHECK --timeout=10s --start-period=60s CMD ["python3", "-c", \
    "import http.client, os; \
server = http.client.HTTPConnection('127.0.0.1', int(os.getenv('SCOREKEEPER_PORT') or 8000)); \
server.request('GET', '/healthz'); \
raise SystemExit(server.getresponse().status != 200)"]
CMD ["scorekeeper", "serve"]
