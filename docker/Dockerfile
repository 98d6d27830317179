# Built from the project's root: docker build -f docker/Dockerfile .
ARG BASE=docker.io/library/debian:bookworm-slim
FROM ${BASE} AS tools
COPY scripts/packages.txt /
RUN apt-get update -qq && sed -n 's/^server //p' /packages.txt | xargs apt-get install -y -qq --no-install-recommends
WORKDIR /source

FROM tools AS web
RUN sed -n 's/^web //p' /packages.txt | xargs apt-get install -y -qq --no-install-recommends
COPY . .
# The server needs only the compressed form of the two large files.
RUN scripts/build web && rm build/web/site/*.wasm build/web/site/*.bin && chmod -R a+rX build/web/site

FROM tools AS build
COPY . .
RUN cmake -B /build -G Ninja -DCMAKE_BUILD_TYPE=Release -DRIPOSTE_CLIENT=OFF \
    && cmake --build /build --target riposte-server

# /data is open to all, like /tmp, so that the server can run under any user id.
RUN install -D -s /build/bin/riposte-server /image/usr/bin/riposte-server \
    && ldd /build/bin/riposte-server | grep -o '/[^ ]*' | xargs cp -L --parents -t /image \
    && mkdir -p /image/usr/share/riposte \
    && tar c --exclude=assets/art levels assets | tar x -C /image/usr/share/riposte \
    && install -D -m 644 build/sources/enet/LICENSE /image/usr/share/doc/riposte/licenses/enet.txt \
    && install -D -m 644 build/sources/chipmunk/LICENSE.txt /image/usr/share/doc/riposte/licenses/chipmunk.txt \
    && chmod -R a+rX /image \
    && install -d -m 1777 /image/data

FROM scratch
COPY --from=build /image/ /
COPY --from=web /source/build/web/site/ /usr/share/riposte/web/
ENV PATH=/usr/bin RIPOSTE_DATA_DIR=/data RIPOSTE_HTTP=0.0.0.0:7461
USER 65532:65532
VOLUME /data
EXPOSE 7460/udp 7460/tcp
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s CMD ["/usr/bin/riposte-server", "probe"]
ENTRYPOINT ["/usr/bin/riposte-server"]
