package io.cairn.connectors.files;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.List;
import java.util.stream.Stream;

/** Paths under an address's folder. */
final class FilePaths {
    /** The hidden folder, beside the tables that Cairn writes, that holds their manifests and staged files. */
    static final String RECORDS = ".cairn";

    private FilePaths() {}

    /** The path without needless slashes and dots. Throws {@link CairnException} if it would leave the folder. */
    static String checked(String text) {
        List<String> parts = Stream.of(text.split("/"))
                .filter(part -> !part.isEmpty() && !part.equals("."))
                .toList();
        if (text.startsWith("/") || text.contains("://") || parts.contains("..") || text.indexOf('\0') >= 0) {
            throw new CairnException(
                    ErrorCode.INVALID_NAME,
                    "'" + text.replace('\0', '?')
                            + "' is not under the address's folder. Write a relative path without '..', such as sales/orders.csv.");
        }
        return String.join("/", parts);
    }

    static String join(String folder, String name) {
        return folder.isEmpty() || name.isEmpty() ? folder + name : folder + "/" + name;
    }

    static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** What follows a folder in a path that lies under it. */
    static String below(String folder, String path) {
        return folder.isEmpty() ? path : path.substring(Math.min(path.length(), folder.length() + 1));
    }

    /** Hidden files, the work folders of Spark and Hadoop, and what Office and macOS leave beside files. */
    static boolean isHidden(String path) {
        return Stream.of(path.split("/"))
                .anyMatch(part -> part.matches("(?s)(\\.|~\\$).*|_temporary|_delta_log|__MACOSX"));
    }
}
