// A real snapshot with one byte changed, so that its checksum fails.
def bytes = new File(examples, 'example/src/test/resources/production.snapshot').bytes
bytes[new String(bytes, 'ISO-8859-1').indexOf('INV-')] = 0
def folder = new File(basedir, 'damage/data/version-2')
folder.mkdirs()
new File(folder, 'snapshot.1').bytes = bytes
true
