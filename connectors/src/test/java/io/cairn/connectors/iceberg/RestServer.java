package io.cairn.connectors.iceberg;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.rest.HTTPRequest;
import org.apache.iceberg.rest.RESTCatalogAdapter;
import org.apache.iceberg.rest.RESTCatalogServlet;
import org.apache.iceberg.rest.RESTResponse;
import org.apache.iceberg.rest.credentials.ImmutableCredential;
import org.apache.iceberg.rest.requests.UpdateTableRequest;
import org.apache.iceberg.rest.responses.ErrorResponse;
import org.apache.iceberg.rest.responses.ErrorResponseParser;
import org.apache.iceberg.rest.responses.ImmutableLoadCredentialsResponse;
import org.apache.iceberg.rest.responses.LoadCredentialsResponseParser;
import org.apache.iceberg.rest.responses.LoadTableResponse;

/** Iceberg's own REST server over another catalog. It wants a token, and can hand out storage credentials. */
final class RestServer implements AutoCloseable {
    static final String TOKEN = "tide-table-token-9";

    /** Known as an OAuth client and as an AWS key. */
    static final String CLIENT = "harbour-master";

    /** Sent to a client whose storage credentials have expired. */
    final Map<String, String> renewed = new HashMap<>();

    /** Sent with each table. */
    final Map<String, String> vended = new HashMap<>();

    /** Gives the status with which to refuse a request, such as "GET /v1/config", or 0. */
    volatile ToIntFunction<String> refusal = request -> 0;

    /** Whether to answer the next commit with a server error after making it. */
    final AtomicBoolean loseAnswer = new AtomicBoolean();

    private final Tomcat tomcat = new Tomcat();

    RestServer(Catalog backend, Path folder) throws LifecycleException {
        RESTCatalogAdapter adapter = new RESTCatalogAdapter(backend) {
            @Override
            protected <T extends RESTResponse> T execute(
                    HTTPRequest request,
                    Class<T> type,
                    Consumer<ErrorResponse> errors,
                    Consumer<Map<String, String>> headers) {
                T response = super.execute(request, type, errors, headers);
                if (request.body() instanceof UpdateTableRequest && loseAnswer.getAndSet(false)) {
                    throw new IllegalStateException("The answer was lost");
                }
                if (response instanceof LoadTableResponse table && !vended.isEmpty()) {
                    return type.cast(LoadTableResponse.builder()
                            .withTableMetadata(table.tableMetadata())
                            .addCredential(ImmutableCredential.builder()
                                    .prefix(table.tableMetadata().location())
                                    .config(vended)
                                    .build())
                            .build());
                }
                return response;
            }
        };
        Logger.getLogger("").setLevel(Level.WARNING);
        tomcat.setBaseDir(folder.toString());
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        Context context = tomcat.addContext("", null);
        Tomcat.addServlet(context, "catalog", new RESTCatalogServlet(adapter) {
            @Override
            protected void service(HttpServletRequest request, HttpServletResponse response)
                    throws ServletException, IOException {
                String signature = String.valueOf(request.getHeader("Authorization"));
                if (request.getRequestURI().equals("/v1/renewed")) {
                    response.getWriter()
                            .print(LoadCredentialsResponseParser.toJson(ImmutableLoadCredentialsResponse.builder()
                                    .addCredentials(ImmutableCredential.builder()
                                            .prefix("s3")
                                            .config(renewed)
                                            .build())
                                    .build()));
                    return;
                }
                boolean known = signature.equals("Bearer " + TOKEN)
                        || signature.equals("Bearer client-credentials-token:sub=" + CLIENT)
                        || signature.matches("AWS4-HMAC-SHA256 Credential=" + CLIENT + "/\\d+/eu-west-1/glue/.*");
                int status = known || request.getRequestURI().equals("/v1/oauth/tokens")
                        ? refusal.applyAsInt(request.getMethod() + " " + request.getRequestURI())
                        : 401;
                if (status == 0) {
                    super.service(request, response);
                } else {
                    response.setStatus(status);
                    response.getWriter()
                            .print(ErrorResponseParser.toJson(ErrorResponse.builder()
                                    .responseCode(status)
                                    .withType("Refusal")
                                    .withMessage("Refused " + request.getHeader("Authorization"))
                                    .build()));
                }
            }
        });
        context.addServletMappingDecoded("/*", "catalog");
        tomcat.start();
    }

    String address() {
        return "iceberg+rest://127.0.0.1:" + tomcat.getConnector().getLocalPort() + "?token=" + TOKEN;
    }

    @Override
    public void close() throws LifecycleException {
        tomcat.stop();
        tomcat.destroy();
    }
}
