package io.cairn.graphql.http;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.springframework.http.HttpHeaders;

/**
 * Keeps other sites' pages from using a local browser to reach the server. A foreign Host is a name that was pointed at
 * loopback; a foreign Origin is a page that calls across sites.
 */
public final class LocalOnlyFilter implements Filter {
    /** GraphiQL sets styles inline, and its style sheet holds its fonts and some images. */
    private static final String CONTENT_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline';"
            + " font-src 'self' data:; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self';"
            + " frame-ancestors 'none'";

    private final Set<String> localNames;

    public LocalOnlyFilter(ListenAddress address) {
        localNames = Set.copyOf(List.of("localhost", "127.0.0.1", "[::1]", address.host()));
    }

    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        HttpServletResponse answer = (HttpServletResponse) response;
        answer.setHeader("Content-Security-Policy", CONTENT_POLICY);
        answer.setHeader("X-Content-Type-Options", "nosniff");
        if (!localNames.contains(request.getServerName().toLowerCase(Locale.ROOT))) {
            refuse(answer, "The Host header names another machine. Reach Cairn at localhost, 127.0.0.1 or [::1].");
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
        return origin == null || localNames.stream().anyMatch(name -> origin.equalsIgnoreCase("http://" + name + port));
    }

    private static void refuse(HttpServletResponse response, String reason) throws IOException {
        response.setStatus(HttpServletResponse.SC_FORBIDDEN);
        response.setContentType("text/plain;charset=UTF-8");
        response.getWriter().println(reason);
    }
}
