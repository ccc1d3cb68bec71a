FROM python:3.12-slim AS build
RUN python -m venv /opt/patternsmith
COPY . /source
RUN /opt/patternsmith/bin/pip install --no-cache-dir "/source[dask]"
ENV XDG_CACHE_HOME=/opt/cache
RUN /opt/patternsmith/bin/python -c "from patternsmith.language.pipeline import load_pipeline; load_pipeline()"
RUN /opt/patternsmith/bin/python -c "from patternsmith.language.values.gazetteer import places_named; places_named('')"
# Only the converted reader goes into the image, and not its download.
RUN HF_HOME=/tmp/hub /opt/patternsmith/bin/python -c "from patternsmith.language.reader import load_reader; load_reader()"

FROM python:3.12-slim
RUN useradd --uid 10001 --create-home patternsmith && install -d -m 700 -o patternsmith /data
COPY --from=build /opt/patternsmith /opt/patternsmith
COPY --from=build --chown=patternsmith /opt/cache /opt/cache
ENV PATH=/opt/patternsmith/bin:$PATH XDG_CACHE_HOME=/opt/cache PATTERNSMITH_HOME=/data
USER 10001
WORKDIR /data
EXPOSE 8000
CMD ["patternsmith", "serve", "--host", "0.0.0.0"]
