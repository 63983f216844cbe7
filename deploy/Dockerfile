# From the repository's root: docker build --file deploy/Dockerfile --tag streamlink-news .
FROM python:3.11-slim AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY streamlink streamlink
COPY kb_builder kb_builder
RUN python -m venv /opt/streamlink
RUN /opt/streamlink/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
COPY --from=build /opt/streamlink /opt/streamlink
RUN useradd --uid 10001 --create-home streamlink
USER 10001
ENV PATH=/opt/streamlink/bin:$PATH \
    NUMBA_CACHE_DIR=/home/streamlink/.cache/numba \
    OMP_NUM_THREADS=1
WORKDIR /home/streamlink
RUN mkdir state database
# Compiles the linker now, so that a container on the same kind of CPU starts at once.
RUN streamlink demo > /dev/null
ENTRYPOINT ["streamlink"]
CMD ["--help"]
