FROM node:24-slim AS build
WORKDIR /usher
COPY . .
RUN npm ci --ignore-scripts && npm run build && npm prune --omit=dev --ignore-scripts

FROM node:24-slim
WORKDIR /usher
COPY --from=build /usher/package.json /usher/LICENSE ./
COPY --from=build /usher/bin bin
COPY --from=build /usher/dist dist
COPY --from=build /usher/tables tables
COPY --from=build /usher/docs/rules docs/rules
COPY --from=build /usher/node_modules node_modules
RUN ln -s /usher/bin/usher.js /usr/local/bin/usher
USER 65532:65532
ENTRYPOINT ["usher"]
