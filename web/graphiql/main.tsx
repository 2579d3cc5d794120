import { createGraphiQLFetcher } from "@graphiql/toolkit";
import { GraphiQL } from "graphiql";
import { createRoot } from "react-dom/client";
import welcome from "./welcome.graphql?raw";
import "graphiql/style.css";
import "./page.css";

const container = document.getElementById("graphiql");
if (container === null) {
  throw new Error("The page has no element with the id 'graphiql'.");
}

const fetcher = createGraphiQLFetcher({ url: "/graphql", enableIncrementalDelivery: false });

createRoot(container).render(
  <GraphiQL fetcher={fetcher} defaultQuery={welcome}>
    <GraphiQL.Logo>Cairn</GraphiQL.Logo>
  </GraphiQL>,
);
