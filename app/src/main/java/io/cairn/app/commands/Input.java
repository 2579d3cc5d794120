package io.cairn.app.commands;

import io.cairn.pipelines.format.Fields;
import io.cairn.pipelines.resources.ResourceFile;
import java.nio.file.Path;
import java.util.List;

/**
 * What a command reads on the caller's machine, wherever it runs.
 *
 * @param text from standard input; for files, the absolute path that they were read from
 */
record Input(String text, List<ResourceFile> files) {
    static final Input NONE = new Input("", List.of());

    static Input of(String text) {
        return new Input(text, List.of());
    }

    static Input filesAt(String path) {
        return new Input(Path.of(path).toAbsolutePath().normalize().toString(), ResourceFile.at(Path.of(path)));
    }

    Fields toFields() {
        return Fields.NONE
                .with("text", text)
                .with(
                        "files",
                        files.stream()
                                .map(file -> Fields.NONE
                                        .with("name", file.name())
                                        .with("origin", file.origin())
                                        .with("text", file.text())
                                        .with("attachments", file.attachments())
                                        .entries())
                                .toList());
    }

    static Input from(Fields fields) {
        return new Input(
                fields.text("text").orElse(""),
                fields.objects("files").stream()
                        .map(file -> new ResourceFile(
                                file.text("name").orElse(""),
                                file.text("origin").orElse(null),
                                file.text("text").orElse(""),
                                file.textsByKey("attachments")))
                        .toList());
    }

    @Override
    public String toString() {
        return files.toString();
    }
}
