package io.cairn.graphql;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.graphql.execution.GraphQlEngine;
import io.cairn.graphql.mcp.McpServers;
import io.cairn.pipelines.Author;
import io.cairn.services.Cairn;
import io.cairn.services.access.Caller;
import io.cairn.services.access.Role;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.graphql.ExecutionGraphQlResponse;
import org.springframework.graphql.support.DefaultExecutionGraphQlRequest;
import tools.jackson.jr.ob.JSON;

/** Runs one document with the server's schema and limits, but with no server. */
public final class LocalGraphQl {
    /**
     * The answer to a document.
     *
     * @param invalid whether nothing ran, because the document or its variables did not parse or validate
     */
    public record Response(String json, boolean hasErrors, boolean invalid) {}

    private LocalGraphQl() {}

    /** It reaches only as far as the API does. A run that the document queues is left in the queue. */
    public static Response execute(
            Cairn cairn, String document, Map<String, Object> variables, @Nullable String operationName) {
        ExecutionGraphQlResponse response = new GraphQlEngine(Api.source(cairn))
                .answer(
                        new DefaultExecutionGraphQlRequest(document, operationName, variables, null, "local", null),
                        cairn.as(new Caller(
                                new Author(
                                        cairn.caller().name(),
                                        true,
                                        cairn.caller().author().zone()),
                                cairn.caller().role())));
        if (response.getData() instanceof org.reactivestreams.Publisher) {
            throw new CairnException(
                    ErrorCode.NOT_SUPPORTED, "A subscription needs a server. Use cairn logs --follow instead.");
        }
        return new Response(
                JSON.std.with(JSON.Feature.WRITE_NULL_PROPERTIES).asString(response.toMap()),
                !response.getErrors().isEmpty(),
                !response.getExecutionResult().isDataPresent());
    }

    /** Offers the catalog over MCP until the input ends, with what a viewer may see. */
    public static void serveMcp(Cairn cairn, InputStream in, OutputStream out) {
        Caller viewer = Caller.remote(
                cairn.caller().name(), Role.VIEWER, cairn.caller().author().zone());
        McpServers.serve(new GraphQlEngine(Api.source(cairn)), cairn.as(viewer), in, out);
    }
}
