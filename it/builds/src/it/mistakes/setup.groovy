def snapshot = new File(examples, 'example/src/test/resources/production.snapshot').bytes
def save = { folder ->
  new File(basedir, folder).mkdirs()
  new File(basedir, "$folder/snapshot.1").bytes = snapshot
}

// Sound files, as an earlier build would have left them.
save('leftover/target/zkstore/default/version-2')

// One byte changed, so that the checksum fails.
snapshot[new String(snapshot, 'ISO-8859-1').indexOf('INV-')] = 0
save('damage/data/version-2')
true
