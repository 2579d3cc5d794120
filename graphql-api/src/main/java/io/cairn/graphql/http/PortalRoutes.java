package io.cairn.graphql.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.CacheControl;
import org.springframework.web.servlet.config.annotation.ResourceHandlerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;
import org.springframework.web.servlet.resource.EncodedResourceResolver;

/** Hands out the portal: one page for all its addresses, and the files that the page loads. Neither holds any data. */
@Configuration(proxyBeanMethods = false)
public class PortalRoutes implements WebMvcConfigurer {
    /** The page has this where the nonce goes. Only the styles that libraries make at run time carry it. */
    private static final String NONCE_MARK = "STYLE_NONCE";

    private static final String CONTENT_POLICY = "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-"
            + NONCE_MARK + "'; font-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none';"
            + " form-action 'self'; frame-ancestors 'none'";

    private static final Pattern PAGES = Pattern.compile(
            "/((browse|datasets|glossary|pipelines|runs|search|sensitive|settings|sign-in|sources)(/.*)?)?");

    private final SecureRandom random = new SecureRandom();

    @Bean
    RouterFunction<ServerResponse> portal() {
        return RouterFunctions.route()
                .GET(PortalRoutes::isPage, request -> page())
                .HEAD(PortalRoutes::isPage, request -> page())
                .build();
    }

    private static boolean isPage(ServerRequest request) {
        return PAGES.matcher(request.path()).matches();
    }

    private ServerResponse page() throws IOException {
        byte[] bytes = new byte[16];
        random.nextBytes(bytes);
        String nonce = HexFormat.of().formatHex(bytes);
        String html = new ClassPathResource("portal/index.html").getContentAsString(UTF_8);
        return ServerResponse.ok().build((request, response) -> {
            response.setHeader("Content-Security-Policy", CONTENT_POLICY.replace(NONCE_MARK, nonce));
            response.setHeader("Cache-Control", "no-store");
            response.setHeader("Referrer-Policy", "same-origin");
            response.setContentType("text/html;charset=UTF-8");
            response.getWriter().write(html.replace(NONCE_MARK, nonce));
            return null;
        });
    }

    /** Their names hold a hash of their content, and the build leaves a gzip copy beside each. */
    @Override
    public void addResourceHandlers(ResourceHandlerRegistry registry) {
        registry.addResourceHandler("/assets/**")
                .addResourceLocations("classpath:/portal/assets/")
                .setCacheControl(CacheControl.maxAge(Duration.ofDays(365)).immutable())
                .resourceChain(false)
                .addResolver(new EncodedResourceResolver());
    }
}
