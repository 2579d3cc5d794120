package io.cairn.pipelines.resources;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.text.SavedText;
import io.cairn.pipelines.format.Fields;
import io.cairn.pipelines.format.Shapes;
import io.cairn.pipelines.format.YamlDocument;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The text of a file to apply.
 *
 * @param name as problems show it
 * @param origin its absolute path, by which {@code --prune} knows it; null if it has none
 * @param attachments the contents of the files that its secrets name, by the path as written
 */
public record ResourceFile(String name, @Nullable String origin, String text, Map<String, String> attachments) {
    public static ResourceFile of(String name, String text) {
        return new ResourceFile(name, null, text, Map.of());
    }

    /** Reads a file, or the YAML files in and under a folder, hidden ones apart. */
    public static List<ResourceFile> at(Path path) {
        if (!Files.exists(path)) {
            throw Shapes.invalid("There is no file or folder " + path + ".");
        }
        try (Stream<Path> tree = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            return tree.filter(file ->
                            !Files.isDirectory(file) && (file.equals(path) || isVisibleYaml(path.relativize(file))))
                    .sorted()
                    .map(ResourceFile::read)
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw Shapes.invalid(path + " cannot be listed: " + e.getMessage() + ".");
        }
    }

    private static boolean isVisibleYaml(Path relative) {
        return relative.toString().matches("(?is).*\\.ya?ml") && !("/" + relative).contains("/.");
    }

    private static ResourceFile read(Path file) {
        String text = readText(file);
        Map<String, String> attachments = new HashMap<>();
        for (YamlDocument document : YamlDocument.read("", text.contains("files") ? text : "", new ArrayList<>())) {
            for (String named : KeptValues.entriesOf(Fields.of(document.tree()))
                    .textsByKey("files")
                    .values()) {
                Stream.of(file.resolveSibling(named), Path.of(named))
                        .filter(Files::isRegularFile)
                        .findFirst()
                        .ifPresent(found -> attachments.put(named, readText(found)));
            }
        }
        return new ResourceFile(
                file.toString(), file.toAbsolutePath().normalize().toString(), text, attachments);
    }

    /** A file that is not Unicode is refused, since a password in it would silently change. */
    public static String readText(Path file) {
        try (InputStream stream = Files.newInputStream(file)) {
            byte[] bytes = stream.readNBytes(YamlDocument.MOST_BYTES + 1);
            if (bytes.length > YamlDocument.MOST_BYTES) {
                throw new CairnException(
                        ErrorCode.LIMIT_EXCEEDED,
                        YamlDocument.tooLarge(file.toString()).toString());
            }
            StringWriter text = new StringWriter();
            SavedText.reader(new ByteArrayInputStream(bytes)).transferTo(text);
            int broken = text.toString().indexOf('\uFFFD');
            if (broken >= 0) {
                throw Shapes.invalid(file + ":"
                        + text.toString().substring(0, broken + 1).lines().count()
                        + ": It is not UTF-8 or UTF-16. Save it as UTF-8.");
            }
            return text.toString();
        } catch (IOException e) {
            throw Shapes.invalid(file + " cannot be read (" + e.getClass().getSimpleName() + ").");
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
