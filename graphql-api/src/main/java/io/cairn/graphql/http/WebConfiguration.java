package io.cairn.graphql.http;

import io.cairn.graphql.execution.GraphQlEngine;
import io.cairn.graphql.mcp.McpServers;
import io.cairn.services.Cairn;
import java.util.Map;
import org.springframework.boot.actuate.autoconfigure.endpoint.EndpointAutoConfiguration;
import org.springframework.boot.actuate.autoconfigure.endpoint.web.WebEndpointAutoConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.server.ManagementContextAutoConfiguration;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.health.autoconfigure.actuate.endpoint.HealthEndpointAutoConfiguration;
import org.springframework.boot.health.autoconfigure.registry.HealthContributorRegistryAutoConfiguration;
import org.springframework.boot.servlet.autoconfigure.actuate.web.ServletManagementContextAutoConfiguration;
import org.springframework.boot.tomcat.autoconfigure.servlet.TomcatServletWebServerAutoConfiguration;
import org.springframework.boot.webmvc.autoconfigure.DispatcherServletAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.MediaType;
import org.springframework.web.servlet.config.annotation.EnableWebMvc;
import org.springframework.web.servlet.config.annotation.ResourceHandlerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.function.RequestPredicates;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;

/** The routes, and the only parts of Spring Boot that are switched on. */
@Configuration(proxyBeanMethods = false)
@EnableWebMvc
@ImportAutoConfiguration({
    TomcatServletWebServerAutoConfiguration.class,
    DispatcherServletAutoConfiguration.class,
    EndpointAutoConfiguration.class,
    WebEndpointAutoConfiguration.class,
    HealthContributorRegistryAutoConfiguration.class,
    HealthEndpointAutoConfiguration.class,
    ManagementContextAutoConfiguration.class,
    ServletManagementContextAutoConfiguration.class
})
public class WebConfiguration implements WebMvcConfigurer {
    /** With {@code https}, people reach the server through a proxy that has TLS. */
    public static Map<String, Object> settings(ListenAddress address, boolean https) {
        return Map.ofEntries(
                Map.entry("server.address", address.host()),
                Map.entry("server.port", address.port()),
                Map.entry("server.shutdown", "immediate"),
                Map.entry("server.servlet.session.timeout", "12h"),
                Map.entry("server.servlet.session.tracking-modes", "cookie"),
                Map.entry("server.servlet.session.cookie.name", "cairn_session"),
                Map.entry("server.servlet.session.cookie.same-site", "lax"),
                Map.entry("server.servlet.session.cookie.secure", https),
                Map.entry("spring.mvc.servlet.load-on-startup", 1),
                Map.entry("management.endpoints.web.exposure.include", "health"),
                Map.entry("management.endpoints.web.discovery.enabled", false));
    }

    @Bean
    RouterFunction<ServerResponse> routes(GraphQlEngine engine, Cairn cairn, RemoteCommands commands) {
        return RouterFunctions.route()
                .route(RequestPredicates.path("/graphql"), new GraphQlRoute(engine, cairn))
                .POST(RemoteCommands.PATH, new CommandRoute(cairn, commands))
                .POST(LineageRoute.PATH, new LineageRoute(cairn))
                .route(RequestPredicates.path("/mcp"), McpServers.route(engine, cairn))
                .route(
                        RequestPredicates.GET("/graphiql").or(RequestPredicates.GET("/graphiql/")),
                        request -> ServerResponse.ok()
                                .contentType(MediaType.TEXT_HTML)
                                .body(new ClassPathResource("static/graphiql/index.html")))
                .build();
    }

    @Override
    public void addResourceHandlers(ResourceHandlerRegistry registry) {
        registry.addResourceHandler("/**").addResourceLocations("classpath:/static/");
    }
}
