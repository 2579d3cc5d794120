package io.cairn.graphql.http;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.graphql.security.Authenticator;
import io.cairn.services.Cairn;
import io.cairn.services.access.Role;
import io.cairn.services.openlineage.EventIntake;
import java.io.IOException;
import org.springframework.http.HttpStatus;
import org.springframework.web.servlet.function.HandlerFunction;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;

/** Where OpenLineage clients send their events. */
record LineageRoute(Cairn cairn) implements HandlerFunction<ServerResponse> {
    static final String PATH = "/api/v1/lineage";

    private static final int MOST_MEBIBYTES = 32;

    @Override
    public ServerResponse handle(ServerRequest request) throws IOException {
        Cairn asCaller = cairn.as(Authenticator.callerOf(request.attributes()));
        try {
            asCaller.caller().require(Role.EDITOR, "Sending lineage");
            new EventIntake(asCaller.catalog())
                    .accept(Failures.jsonObject(request, MOST_MEBIBYTES << 20)
                            .orElseThrow(() -> new CairnException(
                                    ErrorCode.INVALID_ARGUMENT,
                                    "The body must be one OpenLineage event, as JSON of at most " + MOST_MEBIBYTES
                                            + " MiB.")));
            return ServerResponse.status(HttpStatus.CREATED).build();
        } catch (CairnException e) {
            HttpStatus status = e.code() == ErrorCode.FORBIDDEN
                    ? HttpStatus.FORBIDDEN
                    : e.code().fault() == ErrorCode.Fault.USER
                            ? HttpStatus.BAD_REQUEST
                            : HttpStatus.SERVICE_UNAVAILABLE;
            return Failures.of(status, e.code(), e.getMessage());
        }
    }
}
