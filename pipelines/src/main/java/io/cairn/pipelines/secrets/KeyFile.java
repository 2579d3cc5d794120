package io.cairn.pipelines.secrets;

import static java.util.Objects.requireNonNull;

import io.cairn.catalog.store.ExclusiveLock;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Set;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** A file with 32 random bytes in Base64, which only its owner may read. */
record KeyFile(Path path) {
    private static final int KEY_BYTES = 32;

    SecretKey readOrCreate() {
        if (!Files.exists(path)) {
            try {
                create();
            } catch (IOException e) {
                throw unusable("cannot be created (" + e + ")", e);
            }
        }
        return read();
    }

    SecretKey read() {
        if (!Files.exists(path)) {
            throw unusable("is missing. Restore it, point CAIRN_KEY_FILE at it, or give the secrets again", null);
        }
        try {
            if (Files.getFileStore(path).supportsFileAttributeView("posix")) {
                Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(path);
                if (permissions.contains(PosixFilePermission.OTHERS_READ)) {
                    throw unusable("can be read by everyone. Run: chmod 600 " + path, null);
                }
            }
            byte[] key = Base64.getDecoder()
                    .decode(Files.readString(path, StandardCharsets.US_ASCII).strip());
            if (key.length != KEY_BYTES) {
                throw new IllegalArgumentException("wrong length");
            }
            return new SecretKeySpec(key, "AES");
        } catch (IllegalArgumentException e) {
            throw unusable("must hold " + KEY_BYTES + " bytes in Base64, as from: openssl rand -base64 32", null);
        } catch (IOException e) {
            throw unusable("cannot be read (" + e + ")", e);
        }
    }

    /** The key is on disk, whole, before it has its name, so that nothing is ever encrypted under a key that is lost. */
    private void create() throws IOException {
        Path folder =
                Files.createDirectories(requireNonNull(path.toAbsolutePath().getParent()));
        try (ExclusiveLock ignored = ExclusiveLock.take(folder.resolve(path.getFileName() + ".lock"))) {
            if (Files.exists(path)) {
                return;
            }
            byte[] key = new byte[KEY_BYTES];
            new SecureRandom().nextBytes(key);
            Path draft = Files.getFileStore(folder).supportsFileAttributeView("posix")
                    ? Files.createTempFile(
                            folder,
                            "key",
                            null,
                            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))
                    : Files.createTempFile(folder, "key", null);
            try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                channel.write(
                        StandardCharsets.US_ASCII.encode(Base64.getEncoder().encodeToString(key) + "\n"));
                channel.force(true);
            }
            Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private CairnException unusable(String cause, @Nullable Throwable problem) {
        return new CairnException(ErrorCode.SECRET_UNREADABLE, "The key file " + path + " " + cause + ".", problem);
    }
}
