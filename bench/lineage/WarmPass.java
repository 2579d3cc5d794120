import com.sun.management.OperatingSystemMXBean;
import io.cairn.lineage.LineageBatch;
import java.io.IOException;
import java.io.StringReader;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;

/** Prints the process CPU seconds of one pass over a batch at its best: warm, on one thread, with no cache. */
public final class WarmPass {
    private static final int WARM_UP_ROUNDS = 25;
    private static final int MEASURED_ROUNDS = 10;
    /** The process clock ticks every 10 ms, so a round makes several passes. */
    private static final int PASSES_PER_ROUND = 10;

    private WarmPass() {}

    public static void main(String[] arguments) throws IOException {
        String requests = Files.readString(Path.of(arguments[0]));
        double best = Double.MAX_VALUE;
        for (int round = -WARM_UP_ROUNDS; round < MEASURED_ROUNDS; round++) {
            double start = cpuSeconds();
            for (int pass = 0; pass < PASSES_PER_ROUND; pass++) {
                answer(requests);
            }
            best = round < 0 ? best : Math.min(best, (cpuSeconds() - start) / PASSES_PER_ROUND);
        }
        System.out.println(best);
    }

    private static void answer(String requests) throws IOException {
        LineageBatch.Summary summary =
                LineageBatch.create().withCache(false).run(new StringReader(requests), Writer.nullWriter());
        if (summary.partial() + summary.errors() > 0) {
            throw new IllegalStateException("Not every statement was answered in full: " + summary);
        }
    }

    private static double cpuSeconds() {
        return ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getProcessCpuTime() / 1e9;
    }
}
