# Untested: no container engine was at hand. See docs/running.md.
FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY . .
# Installing also compiles the server and the console.
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/bin bin
COPY --from=build /app/dist dist
COPY --from=build /app/schema schema
RUN ln -s /app/bin/gleaner.js /usr/local/bin/gleaner && install -d -o node -g node -m 700 /data
ENV NODE_ENV=production HOST=0.0.0.0 PORT=4000 GLEANER_DATA_DIR=/data GLEANER_METRICS_PORT=9464
USER node
VOLUME /data
EXPOSE 4000
# The metrics port answers for workers too, and is plain HTTP on loopback.
HEALTHCHECK --start-period=60s CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.GLEANER_METRICS_PORT}/readyz`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
# With PostgreSQL nothing else needs a lasting /data, so a key that was generated there would go with the container.
ENTRYPOINT ["sh", "-c", "[ -z \"$DATABASE_URL\" ] || : \"${GLEANER_SECRET_KEY:?set it along with DATABASE_URL}\"; exec gleaner \"$@\"", "gleaner"]
CMD ["serve"]
