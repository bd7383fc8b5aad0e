// The script works on files in memory, as in a browser. This copies the working folder in and out.
function copyFolder(from, to, path) {
  for (const name of from.list(path).filter((name) => name[0] !== '.')) {
    const each = path + '/' + name;
    if (from.isFolder(each)) {
      to.makeFolder(each);
      copyFolder(from, to, each);
    } else {
      to.write(each, from.read(each));
    }
  }
}

const disk = {
  list: (path) => require('fs').readdirSync(path),
  isFolder: (path) => require('fs').statSync(path).isDirectory(),
  makeFolder: (path) => require('fs').mkdirSync(path, {recursive: true}),
  read: (path) => require('fs').readFileSync(path),
  write: (path, bytes) => require('fs').writeFileSync(path, bytes),
};

const memory = {
  list: (path) => FS.readdir(path),
  isFolder: (path) => FS.isDir(FS.stat(path).mode),
  makeFolder: (path) => FS.mkdir(path),
  read: (path) => FS.readFile(path),
  write: (path, bytes) => FS.writeFile(path, bytes),
};

Module.preRun = () => {
  FS.chdir('/tmp');
  copyFolder(disk, memory, '.');
};
Module.onExit = () => copyFolder(memory, disk, '.');
