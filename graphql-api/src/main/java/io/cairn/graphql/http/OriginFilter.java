package io.cairn.graphql.http;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;

/**
 * Keeps other sites' pages from using a local browser to reach the server. A foreign Host is a name that was pointed at
 * loopback; a foreign Origin is a page that calls across sites.
 */
public final class OriginFilter implements Filter, Ordered {
    /** GraphiQL sets styles inline, and its style sheet holds its fonts and some images. */
    private static final String CONTENT_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline';"
            + " font-src 'self' data:; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self';"
            + " frame-ancestors 'none'";

    private final Set<String> localNames;

    private final boolean loopback;
    private final @Nullable URI publicUrl;

    public OriginFilter(ListenAddress address, @Nullable URI publicUrl) {
        this.loopback = address.isLoopback();
        this.publicUrl = publicUrl;
        localNames = Set.copyOf(List.of("localhost", "127.0.0.1", "[::1]", address.host()));
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        HttpServletResponse answer = (HttpServletResponse) response;
        answer.setHeader("Content-Security-Policy", CONTENT_POLICY);
        answer.setHeader("X-Content-Type-Options", "nosniff");
        String host = request.getServerName().toLowerCase(Locale.ROOT);
        if (loopback
                && !localNames.contains(host)
                && (publicUrl == null || !host.equalsIgnoreCase(publicUrl.getHost()))) {
            refuse(
                    answer,
                    "The Host header names another machine. Reach Cairn at localhost, 127.0.0.1 or [::1], or set public_url in cairn.yaml.");
        } else if (!hasOwnOrigin((HttpServletRequest) request)) {
            refuse(answer, "The Origin header names another site. Only Cairn's own pages may call it from a browser.");
        } else {
            chain.doFilter(request, response);
        }
    }

    /** The port is that of the Host header, which differs from the one listened on behind a tunnel. */
    private boolean hasOwnOrigin(HttpServletRequest request) {
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        String port = request.getServerPort() == 80 ? "" : ":" + request.getServerPort();
        return origin == null
                || (publicUrl != null
                        && origin.equalsIgnoreCase(publicUrl.getScheme() + "://" + publicUrl.getAuthority()))
                || (loopback ? localNames : Set.of(request.getServerName()))
                        .stream().anyMatch(name -> origin.equalsIgnoreCase("http://" + name + port));
    }

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    private static void refuse(HttpServletResponse response, String reason) throws IOException {
        response.setStatus(HttpServletResponse.SC_FORBIDDEN);
        response.setContentType("text/plain;charset=UTF-8");
        response.getWriter().println(reason);
    }
}
