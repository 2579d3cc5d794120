package io.cairn.graphql.http;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.regex.Pattern;

/** A loopback address and a port. Nothing else is allowed, since whoever can connect can read and edit everything. */
public final class ListenAddress {
    private static final Pattern LOOPBACK_V4 = Pattern.compile("127(\\.(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)){3}");
    private static final int HIGHEST_PORT = 65_535;

    private final String host;
    private final int port;

    private ListenAddress(String host, int port) {
        this.host = host;
        this.port = port;
    }

    /** Never looks a name up. */
    public static ListenAddress of(String bind, int port) {
        if (port < 0 || port > HIGHEST_PORT) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "There is no port " + port + ". Give one from 1 to " + HIGHEST_PORT + ", or 0 for any free one.");
        }
        return new ListenAddress(loopbackHost(bind), port);
    }

    private static String loopbackHost(String bind) {
        if (bind.equalsIgnoreCase("localhost")) {
            return "127.0.0.1";
        }
        if (bind.equals("::1") || bind.equals("[::1]")) {
            return "[::1]";
        }
        if (LOOPBACK_V4.matcher(bind).matches()) {
            return bind;
        }
        throw new CairnException(
                ErrorCode.INVALID_ARGUMENT,
                "'" + bind + "' is not a loopback address, and Cairn has no sign-in to keep others out."
                        + " Bind to 127.0.0.1 or ::1, and use an SSH tunnel from other machines.");
    }

    /** Tries the port, because the web server would log its own failure at length before throwing it. */
    public void requireFree() {
        try {
            new ServerSocket(port, 1, InetAddress.getByName(host)).close();
        } catch (IOException e) {
            throw unavailable(e);
        }
    }

    public CairnException unavailable(Exception cause) {
        return new CairnException(
                ErrorCode.CONFLICT,
                "Cannot listen on port " + port + " of " + host + " (" + cause.getMessage()
                        + "). Stop what uses it, or choose another with --port.",
                cause);
    }

    public URI uri(int actualPort) {
        return URI.create("http://" + host + ":" + actualPort);
    }

    /** As in a URL: an IPv6 address has its brackets. */
    String host() {
        return host;
    }

    int port() {
        return port;
    }
}
