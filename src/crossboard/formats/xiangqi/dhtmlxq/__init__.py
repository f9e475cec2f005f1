"""DhtmlXQ, the text in which dpxq.com and xiangqi forums keep games."""
