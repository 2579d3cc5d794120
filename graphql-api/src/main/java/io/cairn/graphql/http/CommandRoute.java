package io.cairn.graphql.http;

import io.cairn.core.ErrorCode;
import io.cairn.graphql.security.Authenticator;
import io.cairn.services.Cairn;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.servlet.function.HandlerFunction;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;

/** The other end of {@code --server}. */
record CommandRoute(Cairn cairn, RemoteCommands commands) implements HandlerFunction<ServerResponse> {
    private static final int MOST_MEBIBYTES = 64;

    @Override
    public ServerResponse handle(ServerRequest request) throws IOException {
        Cairn asCaller = cairn.as(Authenticator.callerOf(request.attributes()));
        return Failures.jsonObject(request, MOST_MEBIBYTES << 20)
                .map(body -> ServerResponse.ok()
                        .contentType(MediaType.APPLICATION_NDJSON)
                        .build((servletRequest, response) -> {
                            commands.run(
                                    asCaller,
                                    body,
                                    new OutputStreamWriter(response.getOutputStream(), StandardCharsets.UTF_8));
                            return null;
                        }))
                .orElseGet(() -> Failures.of(
                        HttpStatus.BAD_REQUEST,
                        ErrorCode.INVALID_ARGUMENT,
                        "The body must be a JSON object of at most " + MOST_MEBIBYTES + " MiB."));
    }
}
