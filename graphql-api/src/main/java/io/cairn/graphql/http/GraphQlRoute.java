package io.cairn.graphql.http;

import io.cairn.core.ErrorCode;
import jakarta.servlet.ServletException;
import java.util.List;
import java.util.Map;
import org.springframework.graphql.ExecutionGraphQlService;
import org.springframework.graphql.server.WebGraphQlHandler;
import org.springframework.graphql.server.webmvc.GraphQlHttpHandler;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.web.server.ServerWebInputException;
import org.springframework.web.server.UnsupportedMediaTypeStatusException;
import org.springframework.web.servlet.function.HandlerFunction;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;
import tools.jackson.core.exc.StreamConstraintsException;

/** GraphQL over HTTP. What is not a GraphQL request is refused with an error in GraphQL's form. */
final class GraphQlRoute implements HandlerFunction<ServerResponse> {
    private static final int MOST_MEBIBYTES = 8;
    private static final String USAGE = "POST a JSON object such as {\"query\": \"{ sources { totalCount } }\"}"
            + " with Content-Type: application/json.";

    private final GraphQlHttpHandler handler;

    GraphQlRoute(ExecutionGraphQlService service) {
        handler = GraphQlHttpHandler.builder(WebGraphQlHandler.builder(service).build())
                .messageConverter(new BoundedJsonConverter(MOST_MEBIBYTES << 20))
                .build();
    }

    @Override
    public ServerResponse handle(ServerRequest request) throws ServletException {
        if (!request.method().equals(HttpMethod.POST)) {
            return misuse(ServerResponse.status(HttpStatus.METHOD_NOT_ALLOWED).allow(HttpMethod.POST), "method");
        }
        if (!isJson(request)) {
            return misuse(ServerResponse.status(HttpStatus.UNSUPPORTED_MEDIA_TYPE), "content type");
        }
        try {
            return handler.handleRequest(request);
        } catch (ServerWebInputException
                | UnsupportedMediaTypeStatusException
                | HttpMessageNotReadableException
                | IllegalArgumentException e) {
            if (e.getCause() instanceof StreamConstraintsException) {
                return error(
                        ServerResponse.status(HttpStatus.CONTENT_TOO_LARGE),
                        ErrorCode.LIMIT_EXCEEDED,
                        "The request is larger than " + MOST_MEBIBYTES
                                + " MiB, or its JSON is nested too deeply. Split it into several.");
            }
            return misuse(ServerResponse.badRequest(), "body");
        }
    }

    private static boolean isJson(ServerRequest request) {
        String type = request.servletRequest().getContentType();
        return type != null && type.split(";", 2)[0].strip().equalsIgnoreCase(MediaType.APPLICATION_JSON_VALUE);
    }

    private static ServerResponse misuse(ServerResponse.BodyBuilder response, String part) {
        return error(
                response, ErrorCode.INVALID_ARGUMENT, "The " + part + " is not that of a GraphQL request. " + USAGE);
    }

    private static ServerResponse error(ServerResponse.BodyBuilder response, ErrorCode code, String message) {
        Map<String, Object> error = Map.of("message", message, "extensions", Map.of("code", code.name()));
        return response.contentType(MediaType.APPLICATION_JSON).body(Map.of("errors", List.of(error)));
    }
}
