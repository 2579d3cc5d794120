package io.cairn.ingest.masks;

/** Numbers distinct hashes from 1, in the order met, in at most 32 bytes each. */
final class Numbering {
    private long[] hashes = new long[1024];
    /** 0 marks a free slot. */
    private int[] numbers = new int[hashes.length];

    private int count;

    int numberOf(long hash) {
        int slot = slotOf(hash);
        if (numbers[slot] != 0) {
            return numbers[slot];
        }
        hashes[slot] = hash;
        numbers[slot] = ++count;
        if (count > hashes.length / 4 * 3) {
            grow();
        }
        return count;
    }

    private int slotOf(long hash) {
        int slot = (int) hash & (hashes.length - 1);
        while (numbers[slot] != 0 && hashes[slot] != hash) {
            slot = (slot + 1) & (hashes.length - 1);
        }
        return slot;
    }

    private void grow() {
        long[] oldHashes = hashes;
        int[] oldNumbers = numbers;
        hashes = new long[oldHashes.length * 2];
        numbers = new int[hashes.length];
        for (int old = 0; old < oldHashes.length; old++) {
            if (oldNumbers[old] != 0) {
                int slot = slotOf(oldHashes[old]);
                hashes[slot] = oldHashes[old];
                numbers[slot] = oldNumbers[old];
            }
        }
    }
}
