package io.cairn.connectors.aws;

import java.net.URI;
import java.util.Locale;

/** Compares the hosts of HTTP services. */
public final class Hosts {
    private Hosts() {}

    public static boolean isLoopback(String host) {
        return host.matches("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]");
    }

    /** Host and port, the same for all of loopback's names and with or without the default port. */
    public static String normalized(URI uri) {
        int port = uri.getPort() >= 0 ? uri.getPort() : uri.getScheme().equals("http") ? 80 : 443;
        return normalized(uri.getHost(), port);
    }

    public static String normalized(String host, int port) {
        return (isLoopback(host) ? "localhost" : host.toLowerCase(Locale.ROOT)) + ":" + port;
    }
}
