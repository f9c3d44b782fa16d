FROM python:3.12-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/kithgraph \
    && /opt/kithgraph/bin/pip install --no-cache-dir --constraint constraints.txt '.[llm]'

FROM python:3.12-slim
ENV PATH=/opt/kithgraph/bin:$PATH \
    KITHGRAPH_HOME=/data \
    KITHGRAPH_CACHE=/opt/downloads \
    PYTHONUNBUFFERED=1
RUN useradd --uid 10001 --create-home --no-log-init kithgraph \
    && install --directory --owner kithgraph --mode 700 /data /opt/downloads
COPY --from=build /opt/kithgraph /opt/kithgraph
USER 10001
# Fetched now, so that a container needs no network.
RUN kithgraph setup
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --start-period=90s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/health', timeout=10)"]
ENTRYPOINT ["kithgraph"]
CMD ["serve", "--host", "0.0.0.0"]
