# Built against Node.js 24.19 to 24.21, better-sqlite3 aborts the process: both images name a release that is sound.
# The full image has the compiler that better-sqlite3 needs where it has no prebuilt binary.
FROM node:24.24-bookworm AS build
WORKDIR /app
COPY package.json package-lock.json ./
# Without scripts, because the project's own would build sources that are not here yet.
RUN npm ci --ignore-scripts && npm rebuild better-sqlite3
COPY tsconfig.json ./
COPY scripts/build.ts scripts/
COPY bin bin
COPY commands commands
COPY playground playground
COPY src src
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:24.24-bookworm-slim
COPY --from=build /app/package.json /app/
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/dist /app/dist
RUN chmod +x /app/dist/bin/besace.js \
  && ln -s /app/dist/bin/besace.js /usr/local/bin/besace \
  && install -d -o node -g node /app/data
WORKDIR /app
USER node
ENV NODE_ENV=production HEALTH_HOST=0.0.0.0 HEALTH_PORT=8080
VOLUME /app/data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s --retries=3 \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.HEALTH_PORT}/healthz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["besace"]
