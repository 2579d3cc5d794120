package io.cairn.pipelines.runs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** Names this process in a way that lets another on the same machine tell at once that it has died. */
final class Worker {
    private static final String MACHINE = machine();

    static final String THIS = MACHINE + " " + ProcessHandle.current().pid();

    private Worker() {}

    /** False if it lives, and also if it is on another machine. */
    static boolean isKnownDead(String worker) {
        String[] parts = worker.split(" ", -1);
        return parts[0].equals(MACHINE)
                && ProcessHandle.of(Long.parseLong(parts[1]))
                        .filter(ProcessHandle::isAlive)
                        .isEmpty();
    }

    /** Equal for processes that see the same process ids. Where the system does not tell, no two are equal. */
    private static String machine() {
        try {
            return Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip()
                    + Files.readSymbolicLink(Path.of("/proc/self/ns/pid"));
        } catch (IOException e) {
            return UUID.randomUUID().toString();
        }
    }
}
