package io.cairn.connectors.iceberg;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.cairn.testing.TestS3;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Speaks the part of Glue's JSON protocol that Iceberg uses: one item a page, and updates checked by version. */
final class GlueStandIn implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Map<String, ObjectNode> databases = new TreeMap<>();
    private final Map<String, ObjectNode> tables = new TreeMap<>();
    private final HttpServer server;

    GlueStandIn() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::handle);
        server.start();
    }

    String address(String storageParameters) {
        return "iceberg+glue://eu-west-1?glue.endpoint=http://127.0.0.1:"
                + server.getAddress().getPort() + "&" + storageParameters;
    }

    synchronized void addHiveTable(String database, String name) {
        tables.put(
                database + "/" + name,
                JSON.createObjectNode().put("DatabaseName", database).put("Name", name));
    }

    private synchronized void handle(HttpExchange exchange) throws IOException {
        String signature = String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"));
        JsonNode answer = signature.contains(TestS3.ACCESS_KEY + "/") && signature.contains("/eu-west-1/glue/")
                ? answer(
                        exchange.getRequestHeaders().getFirst("X-Amz-Target"), JSON.readTree(exchange.getRequestBody()))
                : error("UnrecognizedClientException");
        byte[] body = JSON.writeValueAsBytes(answer);
        exchange.getResponseHeaders().add("Content-Type", "application/x-amz-json-1.1");
        exchange.sendResponseHeaders(answer.has("__type") ? 400 : 200, body.length);
        try (exchange) {
            exchange.getResponseBody().write(body);
        }
    }

    private JsonNode answer(String target, JsonNode request) {
        String database = request.path("DatabaseName").asText();
        return switch (target.replace("AWSGlue.", "")) {
            case "GetDatabases" -> page("DatabaseList", List.copyOf(databases.values()), request);
            case "GetDatabase" ->
                one("Database", databases.get(request.path("Name").asText()));
            case "CreateDatabase" -> {
                databases.put(request.at("/DatabaseInput/Name").asText(), (ObjectNode) request.get("DatabaseInput"));
                yield JSON.createObjectNode();
            }
            case "GetTables" ->
                page(
                        "TableList",
                        tables.values().stream()
                                .filter(table ->
                                        table.path("DatabaseName").asText().equals(database))
                                .toList(),
                        request);
            case "GetTable" ->
                one("Table", tables.get(database + "/" + request.path("Name").asText()));
            case "CreateTable", "UpdateTable" -> store(database, request);
            default -> error("InvalidInputException");
        };
    }

    private JsonNode store(String database, JsonNode request) {
        String key = database + "/" + request.at("/TableInput/Name").asText();
        int version =
                tables.containsKey(key) ? tables.get(key).path("VersionId").asInt() : 0;
        if (request.path("VersionId").asInt() != version) {
            return error(request.has("VersionId") ? "ConcurrentModificationException" : "AlreadyExistsException");
        }
        ObjectNode table = (ObjectNode) request.get("TableInput");
        tables.put(key, table.put("DatabaseName", database).put("VersionId", Integer.toString(version + 1)));
        return JSON.createObjectNode();
    }

    private static JsonNode page(String name, List<ObjectNode> all, JsonNode request) {
        int index = request.path("NextToken").asInt();
        ObjectNode page = JSON.createObjectNode();
        page.putArray(name).addAll(all.subList(index, Math.min(all.size(), index + 1)));
        return index + 1 < all.size() ? page.put("NextToken", Integer.toString(index + 1)) : page;
    }

    private static JsonNode one(String name, ObjectNode item) {
        return item == null
                ? error("EntityNotFoundException")
                : JSON.createObjectNode().set(name, item);
    }

    private static JsonNode error(String type) {
        return JSON.createObjectNode().put("__type", type).put("Message", type);
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
