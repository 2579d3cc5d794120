package io.cairn.pipelines.secrets;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.text.SavedText;
import io.cairn.pipelines.format.Fields;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the entries that a secret keeps elsewhere, each time they are needed, and stores none. Only what the settings
 * list can be read.
 */
public record OutsideSecrets(
        Set<String> variables, List<Path> folders, @Nullable Vault vault, Map<String, String> environment) {
    public static final OutsideSecrets NONE = new OutsideSecrets(Set.of(), List.of(), null, Map.of());

    private static final int LARGEST_FILE = 1 << 20;

    /** For a secret's {@code from} object. */
    public Map<String, String> read(Fields from) {
        Map<String, String> entries = new LinkedHashMap<>();
        from.text("vault").ifPresent(path -> {
            if (vault == null) {
                throw refusal("The secret at " + path + " is in Vault. Set vault in cairn.yaml.");
            }
            entries.putAll(vault.read(path));
        });
        from.textsByKey("environment").forEach((key, name) -> entries.put(key, variable(name)));
        from.textsByKey("files").forEach((key, path) -> entries.put(key, file(Path.of(path))));
        return entries;
    }

    private String variable(String name) {
        if (!variables.contains(name)) {
            throw refusal("The variable " + name + " may not be read. Add it to secrets.environment in cairn.yaml.");
        }
        return Optional.ofNullable(environment.get(name))
                .orElseThrow(() -> new CairnException(
                        ErrorCode.SECRET_UNREADABLE, "The variable " + name + " is not set where Cairn runs."));
    }

    private String file(Path path) {
        try {
            for (Path folder : folders) {
                if (path.normalize().startsWith(folder.normalize())
                        && path.toRealPath().startsWith(folder.toRealPath())) {
                    return textOf(path);
                }
            }
        } catch (IOException e) {
            throw unreadable(path, e);
        }
        throw refusal("The file " + path + " may not be read. Add its folder to secrets.folders in cairn.yaml.");
    }

    /** Less one final line break. */
    static String textOf(Path file) {
        try (InputStream stream = Files.newInputStream(file)) {
            byte[] bytes = stream.readNBytes(LARGEST_FILE + 1);
            if (bytes.length > LARGEST_FILE) {
                throw new CairnException(ErrorCode.LIMIT_EXCEEDED, "The secret in " + file + " is larger than 1 MiB.");
            }
            StringWriter text = new StringWriter();
            SavedText.reader(new ByteArrayInputStream(bytes)).transferTo(text);
            return text.toString().replaceFirst("\\r?\\n\\z", "");
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    private static CairnException unreadable(Path file, IOException cause) {
        return new CairnException(
                ErrorCode.SECRET_UNREADABLE,
                "The secret in " + file + " cannot be read (" + cause.getClass().getSimpleName() + ").");
    }

    private static CairnException refusal(String message) {
        return new CairnException(ErrorCode.FORBIDDEN, message);
    }

    @Override
    public String toString() {
        return "secrets from " + variables + " and " + folders;
    }
}
