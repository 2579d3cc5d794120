import com.sun.management.OperatingSystemMXBean;
import io.cairn.lineage.LineageBatch;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs the batch on one thread, and prints the CPU seconds of the whole process, with compiler and collector. */
public final class Throughput {
    private static final int WARM_UP_ROUNDS = 30;
    private static final int MEASURED_ROUNDS = 10;
    /** The process clock ticks every 10 ms, so a round makes several passes. */
    private static final int PASSES_PER_ROUND = 10;

    private Throughput() {}

    public static void main(String[] arguments) throws IOException {
        Path requests = Path.of(arguments[1]);
        System.out.println(arguments[0].equals("warm") ? bestWarmPass(requests) : wholeProcess(requests));
    }

    private static double bestWarmPass(Path file) throws IOException {
        String requests = Files.readString(file);
        double best = Double.MAX_VALUE;
        for (int round = -WARM_UP_ROUNDS; round < MEASURED_ROUNDS; round++) {
            double start = cpuSeconds();
            for (int pass = 0; pass < PASSES_PER_ROUND; pass++) {
                answer(LineageBatch.create().withCache(false), new StringReader(requests));
            }
            best = round < 0 ? best : Math.min(best, (cpuSeconds() - start) / PASSES_PER_ROUND);
        }
        return best;
    }

    private static double wholeProcess(Path file) throws IOException {
        try (Reader requests = Files.newBufferedReader(file)) {
            answer(LineageBatch.create(), requests);
        }
        return cpuSeconds();
    }

    private static void answer(LineageBatch batch, Reader requests) throws IOException {
        LineageBatch.Summary summary = batch.run(requests, Writer.nullWriter());
        if (summary.partial() + summary.errors() > 0) {
            throw new IllegalStateException("Not every statement was answered in full: " + summary);
        }
    }

    private static double cpuSeconds() {
        return ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getProcessCpuTime() / 1e9;
    }
}
