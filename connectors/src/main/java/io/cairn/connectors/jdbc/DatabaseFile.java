package io.cairn.connectors.jdbc;

import io.cairn.connectors.spi.Location;
import io.cairn.core.Address;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;

/** The file that an address such as {@code sqlite:///data/shop.db} or {@code sqlite://data/shop.db} names. */
final class DatabaseFile {
    private final Address address;
    private final Path path;

    private DatabaseFile(Address address, Path path) {
        this.address = address;
        this.path = path;
    }

    /** Throws {@link CairnException} if the address has no path, or has more than a path. */
    static DatabaseFile of(Address address) {
        String text = address.host() + address.path();
        if (text.isEmpty()
                || address.user().isPresent()
                || address.port().isPresent()
                || !address.parameters().isEmpty()) {
            throw new CairnException(
                    ErrorCode.INVALID_ADDRESS,
                    "The address must be a file's path and no more, as in " + address.scheme()
                            + ":///data/shop.db. In a file's name write %3F for ? and %40 for @.");
        }
        try {
            // A shell leaves a tilde alone in the middle of a word.
            Path path = address.host().equals("~")
                    ? Path.of(System.getProperty("user.home"), address.path())
                    : Path.of(text);
            return new DatabaseFile(address, path.toAbsolutePath());
        } catch (InvalidPathException e) {
            throw new CairnException(ErrorCode.INVALID_ADDRESS, "The path is not valid: " + e.getReason() + ".", e);
        }
    }

    /** Keeps symbolic links, so that a stored address follows one that is later pointed elsewhere. */
    Address absoluteAddress() {
        // Dropping ".." after a symbolic link would name another file.
        Path tidy = path.normalize();
        return address.withHostAndPath("", (real(tidy).equals(real(path)) ? tidy : path).toString());
    }

    Location location() {
        Path real = real(path);
        String name = Objects.toString(real.getFileName(), "root");
        int dot = name.indexOf('.', 1);
        return Location.of(real.toString(), dot < 0 ? name : name.substring(0, dot));
    }

    /** The real path; throws {@link CairnException} unless a readable file is there. */
    Path existing() {
        if (Files.notExists(path) || Files.isDirectory(path)) {
            throw new CairnException(
                    ErrorCode.SOURCE_NOT_FOUND,
                    "There is no file at " + path + ". Check the path; an absolute one has three slashes, as in "
                            + address.scheme() + ":///data/shop.db.");
        }
        if (!Files.isRegularFile(path) || !Files.isReadable(path)) {
            throw new CairnException(
                    ErrorCode.PERMISSION_DENIED,
                    "The file " + path + " cannot be read. Check that it is a plain file that you may read.");
        }
        return real(path);
    }

    /** The real path, or the one that the file will have. */
    Path toWrite() {
        if (Files.isDirectory(path)) {
            throw new CairnException(
                    ErrorCode.INVALID_ADDRESS,
                    path + " is a folder. Name a file, as in " + address.scheme() + ":///data/shop.db.");
        }
        return real(path);
    }

    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            // A missing file still has a location; opening it reports the cause.
            Path parent = path.getParent();
            return parent == null
                    ? path
                    : real(parent).resolve(path.getFileName()).normalize();
        }
    }
}
