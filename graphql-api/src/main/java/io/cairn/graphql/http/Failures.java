package io.cairn.graphql.http;

import io.cairn.core.ErrorCode;
import io.cairn.pipelines.format.Fields;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;
import tools.jackson.core.JacksonException;

/** Errors of HTTP routes, in GraphQL's form. */
public final class Failures {
    private Failures() {}

    public static Map<String, Object> body(String code, String message) {
        return Map.of("errors", List.of(Map.of("message", message, "extensions", Map.of("code", code))));
    }

    public static ServerResponse of(HttpStatus status, ErrorCode code, String message) {
        return ServerResponse.status(status)
                .contentType(MediaType.APPLICATION_JSON)
                .body(body(code.name(), message));
    }

    /** A JSON object of at most so many bytes; empty for any other body. */
    public static Optional<Fields> jsonObject(ServerRequest request, int mostBytes) throws IOException {
        byte[] body = GraphQlRoute.isJson(request) ? read(request, mostBytes + 1) : new byte[0];
        try {
            return body.length == 0 || body.length > mostBytes
                    ? Optional.empty()
                    : Optional.of(Fields.fromJson(new String(body, StandardCharsets.UTF_8)));
        } catch (JacksonException e) {
            return Optional.empty();
        }
    }

    private static byte[] read(ServerRequest request, int mostBytes) throws IOException {
        InputStream body = request.servletRequest().getInputStream();
        try {
            return ("gzip".equalsIgnoreCase(request.headers().firstHeader(HttpHeaders.CONTENT_ENCODING))
                            ? new GZIPInputStream(body)
                            : body)
                    .readNBytes(mostBytes);
        } catch (ZipException | EOFException damaged) {
            return new byte[0];
        }
    }
}
