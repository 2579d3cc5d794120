package io.cairn.connectors.files;

import io.cairn.core.Address;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;

/** The folders and files that addresses name on this machine. */
public final class LocalPaths {
    private LocalPaths() {}

    /** The absolute path of an address such as {@code file:///data}, {@code file://data} or {@code file://~/data}. */
    public static Path of(Address address) {
        String text = address.host() + address.path();
        if (text.isEmpty() || address.user().isPresent() || address.port().isPresent()) {
            throw new CairnException(
                    ErrorCode.INVALID_ADDRESS,
                    "The address must be a path, as in " + address.scheme()
                            + ":///data/folder. In a name write %3F for ? and %40 for @.");
        }
        return address.host().equals("~") ? parse(System.getProperty("user.home") + address.path()) : parse(text);
    }

    public static Path parse(String text) {
        try {
            Path path = Path.of(text).toAbsolutePath();
            // Dropping ".." after a symbolic link would name another folder.
            return real(path.normalize()).equals(real(path)) ? path.normalize() : path;
        } catch (InvalidPathException e) {
            throw new CairnException(ErrorCode.INVALID_ADDRESS, "The path is not valid: " + e.getReason() + ".", e);
        }
    }

    /** The path with its symbolic links followed as far as it exists, so the same before and after it is created. */
    public static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            Path parent = path.getParent();
            return parent == null
                    ? path
                    : real(parent).resolve(path.getFileName()).normalize();
        }
    }

    public static String name(Path path) {
        return Objects.toString(path.getFileName(), "root");
    }

    /** Moves a file, perhaps from another disk, and has it on disk before returning. */
    public static void moveDurably(Path file, Path target) throws IOException {
        Files.createDirectories(target.getParent());
        Files.move(file, target, StandardCopyOption.REPLACE_EXISTING);
        try (FileChannel channel = FileChannel.open(target, StandardOpenOption.WRITE)) {
            channel.force(false);
        }
    }
}
