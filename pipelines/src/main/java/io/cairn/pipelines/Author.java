package io.cairn.pipelines;

import java.time.ZoneId;

/**
 * Who saves a resource.
 *
 * @param confined whether it comes through the API, and so may reach only the folders that the server allows
 * @param zone for a schedule that names none
 */
public record Author(String name, boolean confined, ZoneId zone) {
    /** Whoever runs a command on this machine. */
    public static final Author LOCAL =
            new Author(System.getProperty("user.name") + " (local)", false, ZoneId.of("UTC"));
}
