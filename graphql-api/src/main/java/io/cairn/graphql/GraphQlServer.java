package io.cairn.graphql;

import static java.util.Objects.requireNonNull;

import io.cairn.core.CairnException;
import io.cairn.graphql.execution.GraphQlEngine;
import io.cairn.graphql.http.ListenAddress;
import io.cairn.graphql.http.OriginFilter;
import io.cairn.graphql.http.PortalRoutes;
import io.cairn.graphql.http.RemoteCommands;
import io.cairn.graphql.http.StoreHealth;
import io.cairn.graphql.http.WebConfiguration;
import io.cairn.graphql.security.Authenticator;
import io.cairn.graphql.security.SecurityConfiguration;
import io.cairn.services.Cairn;
import java.net.URI;
import java.util.Collection;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;
import org.springframework.boot.web.server.PortInUseException;
import org.springframework.boot.web.server.servlet.context.AnnotationConfigServletWebServerApplicationContext;
import org.springframework.web.servlet.function.RouterFunction;

/** Serves GraphQL, GraphiQL and a health check over HTTP. */
public final class GraphQlServer implements AutoCloseable {
    private final AnnotationConfigServletWebServerApplicationContext context;
    private final URI address;

    private GraphQlServer(AnnotationConfigServletWebServerApplicationContext context, URI address) {
        this.context = context;
        this.address = address;
    }

    /**
     * Returns once requests are answered. Starts the schedules and the workers, which stop when the Cairn is closed.
     *
     * @param port 0 for any free one
     * @throws CairnException if the address or the port cannot be had
     */
    public static GraphQlServer start(Cairn cairn, String bind, int port, RemoteCommands commands) {
        ListenAddress listen = ListenAddress.of(bind, port);
        listen.requireFree();
        URI publicUrl = cairn.settings().publicUrl().orElse(null);
        sendTomcatLogsToSlf4j();

        // Without SpringApplication there is no banner, no logging system and no search for settings files.
        var context = new AnnotationConfigServletWebServerApplicationContext();
        context.setEnvironment(new SealedEnvironment(WebConfiguration.settings(
                listen, publicUrl != null && publicUrl.getScheme().equals("https"))));
        context.getBeanFactory().registerSingleton("cairn", cairn);
        context.getBeanFactory().registerSingleton("commands", commands);
        context.getBeanFactory().registerSingleton("authenticator", new Authenticator(cairn, listen.isLoopback()));
        context.getBeanFactory().registerSingleton("engine", new GraphQlEngine(Api.source(cairn)));
        context.getBeanFactory()
                .registerSingleton("store", new StoreHealth(cairn.catalog().database()));
        context.getBeanFactory().registerSingleton("guard", new OriginFilter(listen, publicUrl));
        context.register(WebConfiguration.class, PortalRoutes.class, SecurityConfiguration.class);
        try {
            context.refresh();
        } catch (RuntimeException e) {
            PortInUseException.ifCausedBy(e, PortInUseException.class, taken -> {
                throw listen.unavailable(taken);
            });
            throw e;
        }
        cairn.startWorking();
        warmIndex(cairn);
        return new GraphQlServer(
                context, listen.uri(requireNonNull(context.getWebServer()).getPort()));
    }

    private static synchronized void sendTomcatLogsToSlf4j() {
        if (!SLF4JBridgeHandler.isInstalled()) {
            SLF4JBridgeHandler.removeHandlersForRootLogger();
            SLF4JBridgeHandler.install();
        }
    }

    private static void warmIndex(Cairn cairn) {
        Thread thread = new Thread(() -> cairn.catalog().search().catchUp(), "search-warm-up");
        thread.setUncaughtExceptionHandler((ignored, failure) -> LoggerFactory.getLogger(GraphQlServer.class)
                .debug("The index was not warmed; the first search tries again and reports what lasts", failure));
        thread.setDaemon(true);
        thread.start();
    }

    /** Such as {@code http://127.0.0.1:8080}, with no path. */
    public URI address() {
        return address;
    }

    public boolean demandsSignIn() {
        return context.getBean(Authenticator.class).demandsSignIn();
    }

    /** Every route but the health check's and those of static files. */
    @SuppressWarnings("rawtypes")
    Collection<RouterFunction> routes() {
        return context.getBeansOfType(RouterFunction.class).values();
    }

    /** Stops listening. The Cairn stays open. */
    @Override
    public void close() {
        context.close();
    }
}
