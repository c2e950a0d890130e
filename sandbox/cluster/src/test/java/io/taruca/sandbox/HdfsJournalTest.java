package io.taruca.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.journal.JournalScenarios;
import io.taruca.journal.StepName;
import io.taruca.testing.Fault;
import io.taruca.testing.Warehouse;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URI;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.HdfsConstants;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.Test;

class HdfsJournalTest extends JournalScenarios {
    @Override
    protected String warehouse(Path folder) {
        return Cluster.SANDBOX.nameNode() + "/journals/" + folder.getFileName();
    }

    /** Holds the lock, and waits for a line on its input before it writes. */
    static final class StallingWriter {
        public static void main(String[] args) throws IOException {
            Warehouse table =
                    new Warehouse(Path.of(args[0]), Warehouse.replacing("v string")).set("warehouse", args[1]);
            Warehouse.execute(StepName.WRITE, table.request("A").ioDecorator(new Fault(change -> {
                if (change.endsWith("/t/p=b]") && change.startsWith("rename")) {
                    System.out.println("holding");
                    new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
                }
            })));
        }

        private StallingWriter() {}
    }

    private static void signal(String name, Process process) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("bash", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    @Test
    void aHolderPausedPastItsLeaseFailsAndChangesNothing() throws Exception {
        table.step(StepName.VALIDATE_PARTITIONS, "A", input);
        table.step(StepName.DROP_PARTITIONS, "A");
        Process holder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin/java").toString(),
                        "-Dtaruca.home=" + Warehouse.HOME,
                        "-cp",
                        System.getProperty("java.class.path"),
                        StallingWriter.class.getName(),
                        dir.toString(),
                        table.location().parent().parent().uri())
                .redirectErrorStream(true)
                .start();
        try (BufferedReader output = holder.inputReader(UTF_8)) {
            assertThat(output.lines().anyMatch("holding"::equals)).isTrue();
            signal("STOP", holder);
            table.load("B", "p,v\nb,newer\n").succeeded();
            Map<String, Long> everything = table.location().child("_taruca").fileSizes();
            signal("CONT", holder);
            holder.getOutputStream().close();
            assertThat(output.lines().collect(joining("\n"))).contains("LOCK_LOST");
            assertThat(table.location().child("_taruca").fileSizes()).isEqualTo(everything);
            assertThat(table.rows()).containsExactly("a|new", "b|newer", "c|old", "d|new");
        } finally {
            holder.destroyForcibly();
        }
    }

    private DistributedFileSystem hdfs() throws IOException {
        return (DistributedFileSystem) FileSystem.get(URI.create(Cluster.SANDBOX.nameNode()), new Configuration());
    }

    @Test
    void aFullQuotaDuringStagingOrWriteIsExplainedAndLosesNothing() throws IOException {
        var folder = new org.apache.hadoop.fs.Path(table.location().uri());
        List<String> before = table.rows();
        table.run("validate-partitions", "--load-id", "A", input).succeeded();
        table.run("drop-partitions", "--load-id", "A").succeeded();
        hdfs().setQuota(folder, HdfsConstants.QUOTA_DONT_SET, 1);
        assertThat(table.load("p,v\nz,more\n").failedWith(ErrorCode.STORAGE_FAILED))
                .contains("quota");
        assertThat(table.run("write", "--load-id", "A").failedWith(ErrorCode.STORAGE_FAILED))
                .contains("quota");
        hdfs().setQuota(folder, HdfsConstants.QUOTA_DONT_SET, HdfsConstants.QUOTA_RESET);
        table.run("write", "--load-id", "A").succeeded();
        assertThat(table.rows()).containsExactly("a|new", "b|new", "c|old", "d|new");
        table.run("undo", "--load-id", "A").succeeded();
        assertThat(table.rows()).isEqualTo(before);
    }

    private String access(String suffix) throws IOException {
        var path = new org.apache.hadoop.fs.Path(table.location().uri() + suffix);
        return hdfs().getFileStatus(path).getGroup() + " "
                + hdfs().getFileStatus(path).getPermission()
                + hdfs().getAclStatus(path).getEntries();
    }

    @Test
    void newFoldersTakeTheTablesAccessAsItIsNowAndRejectedRowsAreNoMoreReadable() throws IOException {
        var folder = new org.apache.hadoop.fs.Path(table.location().uri());
        hdfs().setOwner(folder, null, "auditors");
        hdfs().setPermission(folder, new FsPermission("750"));
        table.set("column.v.maxLength", 1).set("column.v.onViolation", "warn");

        table.load("p,v\nz,long\n").succeeded();
        assertThat(List.of(access("_dq"), access("/p=z"))).containsOnly("auditors rwxr-x---[]");

        hdfs().modifyAclEntries(folder, AclEntry.parseAclSpec("group::---,user:analyst:r-x", true));
        table.load("p,v\ny,long\n").succeeded();
        assertThat(access("_dq")).isEqualTo(access("")).contains("user:analyst:r-x", "group::---");

        hdfs().setPermission(folder.suffix("_dq"), new FsPermission("700"));
        table.load("p,v\nx,long\n").succeeded();
        assertThat(access("_dq")).contains("rwx------");
    }

    @Test
    void aFolderWithoutWritePermissionIsNamedAndLosesNothing() throws Exception {
        var folder = new org.apache.hadoop.fs.Path("/open-" + dir.getFileName());
        hdfs().mkdirs(folder);
        hdfs().setPermission(folder, new FsPermission("777"));
        Warehouse sales = new Warehouse(dir, Warehouse.sales()).set("warehouse", Cluster.SANDBOX.nameNode() + folder);
        UserGroupInformation loader = UserGroupInformation.createRemoteUser("loader");
        Function<String, PrivilegedExceptionAction<Warehouse.Result>> load =
                product -> () -> sales.load(Warehouse.SALES_HEADER + "20170501|c|a|" + product + "|1\n");
        loader.doAs(load.apply("old")).succeeded();
        hdfs().setPermission(
                        new org.apache.hadoop.fs.Path(
                                sales.location().child("periodo=2017-05-01").uri()),
                        new FsPermission("555"));
        assertThat(loader.doAs(load.apply("new")).failedWith(ErrorCode.STORAGE_FAILED))
                .contains("Permission denied", "periodo=2017-05-01", "as it was");
        assertThat(sales.rows()).containsExactly("2017-05-01|c|a|old|1");
    }
}
