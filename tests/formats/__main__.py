from tests.formats import write

write()
